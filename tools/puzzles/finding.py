"""Picks the positions of a game that make good puzzles, and proves them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.coach.motifs import Motif, blocks_a_three, motif_of_threat, motif_of_win
from gomoku_app.coach.patterns import Pattern, formation_at, is_forced, is_four
from gomoku_app.coach.plans import Plan, passed
from gomoku_app.coach.puzzles import Puzzle, Theme, theme_of
from gomoku_app.game import PASS, Colour, Move, Point, Position, Rule
from gomoku_app.game.position import play_all

_GLANCE = Limits(nodes=4_000)
_PROOF = Limits(nodes=40_000)  # Small, so that a player's other wins are soon proved too.
_TO_HOLD = Limits(nodes=120_000)
_LEAST_CHANCE = 0.3  # For a defence that holds.
_MOST_DEFENCES = 2
_MOST_WINNING_STARTS = 0.3  # Of the threatening first moves.
_LONGEST, _LONGEST_QUIET, _LONGEST_THREAT = 19, 13, 9  # Plies.
_CLEARLY_SLOWER = 4  # Plies. No more than two first moves may win about as fast as a quiet one.
_EARLY = 8  # Stones.
_TRIES = 2  # Wins that are checked, in one game.
_NEVER = Event()

Wanted = Collection[Theme | Motif]


class Finder:
    def __init__(self, rng: Random) -> None:
        self._rng, self.analyst = rng, Analyst(rng.getrandbits(32), memory_mb=8)

    def in_game(self, game: Sequence[Position], wanted: Wanted) -> Iterator[Puzzle]:
        """At most one win and one defence, so that no two puzzles look alike."""
        won, quiet, threatened = [], [], []
        for position in game:
            best = self.analyst.best_moves(position, _GLANCE, _NEVER)[0]
            if is_forced(position, best.move):
                continue
            if (best.win_in or 0) > 0:
                won.append(position)
                if _pattern(position, best.move) < Pattern.OPEN_THREE and Theme.QUIET in wanted:
                    quiet.append(position)
            elif best.chance >= _LEAST_CHANCE and (threat := self._threat(position)):
                threatened.append((position, threat))
        proofs = ((p, self.analyst.find_win(p, _GLANCE, _NEVER)) for p in won[::2])
        plans = (Plan(position, proof.line, proof.win_in or 0) for position, proof in proofs)
        starts = [start for plan in plans for start in _starts_in(plan, wanted)]
        self._rng.shuffle(starts)
        wins = (puzzle for start in quiet + starts if (puzzle := self._win(start, wanted)))
        tries = islice((puzzle for puzzle in wins if _may_be(puzzle, wanted)), _TRIES)
        yield from _first_wanted((self.labelled(p) for p in tries if self._is_sound(p)), wanted)
        # Open threes are by far the commonest threats, so the others go first.
        threatened.sort(key=lambda each: each[1].is_plain)
        if Theme.DEFENCE not in wanted:
            for_lessons = {Motif.INITIATIVE, Motif.COUNTER_FOUR}.intersection(wanted)
            threatened = [t for t in threatened if for_lessons or motif_of_threat(t[1]) in wanted]
        defences = (self._defence(position, threat, wanted) for position, threat in threatened)
        yield from _first_wanted(filter(None, defences), wanted)

    def labelled(self, puzzle: Puzzle) -> Puzzle:
        """A win, with its theme and motifs."""
        position, plan = puzzle.position, Plan(puzzle.position, puzzle.line, len(puzzle.line))
        fours = [point for point in position.legal_points() if is_four(position, point)]
        is_early = position.stones.placed <= _EARLY and position.rules.rule is Rule.FREESTYLE
        motifs = {
            motif_of_win(plan): True,
            Motif.WASTED_FOUR: fours
            and puzzle.moves > 2
            and not any(self._wins(position, four, _PROOF) for four in fours),
            Motif.EARLY_WIN: is_early and position.to_move is Colour.BLACK and puzzle.moves > 2,
        }
        return replace(puzzle, theme=theme_of(plan), motifs=tuple(m for m in motifs if motifs[m]))

    def _win(self, position: Position, wanted: Wanted) -> Puzzle | None:
        proof = self.analyst.find_win(position, Limits(nodes=8_000), _NEVER, Wins.BY_THREATS)
        if not proof.win_in and Theme.QUIET in wanted:
            proof = self.analyst.find_win(position, _PROOF, _NEVER)
        line = proof.line
        if len(line) != proof.win_in or PASS in line or is_forced(position, line[0]):
            return None
        theme = theme_of(Plan(position, line, len(line)))
        is_quiet = theme is Theme.QUIET and len(line) <= _LONGEST_QUIET
        is_proved = proof.is_shortest and len(line) <= _LONGEST
        return Puzzle.of(position, line, theme=theme) if is_quiet or is_proved else None

    def _is_sound(self, puzzle: Puzzle) -> bool:
        """It is urgent and takes finding, and a fresh search agrees that nothing is quicker."""
        position = puzzle.position
        made = (formation_at(position.stones, p, puzzle.to_move) for p in position.legal_points())
        threats = [each.point for each in made if each.pattern >= Pattern.OPEN_THREE]
        wins = sum(self._wins(position, point, _GLANCE) for point in threats)
        if wins > max(1, _MOST_WINNING_STARTS * len(threats)) or self._wins(position, PASS, _PROOF):
            return False
        best = Analyst(seed=0, memory_mb=4).best_moves(position, _TO_HOLD, _NEVER, count=1)[0]
        if best.win_in != len(puzzle.line) or not puzzle.plays_out():
            return False
        if puzzle.theme is not Theme.QUIET:
            return True
        by_threats = self.analyst.find_win(position, _PROOF, _NEVER, Wins.BY_THREATS)
        third = self.analyst.best_moves(position, _PROOF, _NEVER, count=3)[-1]
        is_third_close = 0 < (third.win_in or 0) < len(puzzle.line) + _CLEARLY_SLOWER
        return by_threats.verdict is not Verdict.WIN and not is_third_close

    def _wins(self, position: Position, move: Move, limits: Limits) -> bool:
        after = position.place(move, position.to_move)
        return self.analyst.defend(after, limits, _NEVER).verdict is Verdict.WIN

    def _threat(self, position: Position) -> Plan | None:
        start = passed(position)
        proof = self.analyst.find_win(start, _GLANCE, _NEVER, Wins.BY_THREATS, _LONGEST_THREAT)
        is_whole = len(proof.line) == proof.win_in and PASS not in proof.line
        return Plan(start, proof.line, len(proof.line)) if is_whole else None

    def _defence(self, position: Position, threat: Plan, wanted: Wanted) -> Puzzle | None:
        """Every other point is proved to lose, and those that hold stand a long search."""
        for limits, most in ((Limits(nodes=8_000), 4), (_PROOF, _MOST_DEFENCES)):
            losses = self.analyst.losses(position, limits, _NEVER, _has_several_left)
            holds = [move for move, plies in losses.items() if not plies]
            if not 0 < len(holds) <= most:
                return None
        blocks = [move for move in losses if threat.is_plain and blocks_a_three(position, move)]
        if blocks and set(blocks) <= set(holds):  # Any block of the three would do.
            return None
        made = {_pattern(position, move) for move in holds}
        motifs = {
            motif_of_threat(threat): True,
            Motif.WRONG_END: set(holds) <= set(blocks),
            Motif.INITIATIVE: made == {Pattern.OPEN_THREE},
            Motif.COUNTER_FOUR: made == {Pattern.FOUR},
        }
        more = {"threat": threat.line, "motifs": tuple(m for m in motifs if motifs[m])}
        puzzle = Puzzle.of(position, holds, theme=Theme.DEFENCE, **more)
        if not _first_wanted(iter([puzzle]), wanted):
            return None
        replies = (self.analyst.best_moves(position.play(m), _TO_HOLD, _NEVER)[0] for m in holds)
        is_sound = all(not r.win_in and r.chance <= 1 - _LEAST_CHANCE for r in replies)
        return puzzle if is_sound else None


def _has_several_left(losses: dict[Move, int]) -> bool:
    return list(losses.values()).count(0) > 1


def _starts_in(plan: Plan, wanted: Wanted) -> Iterator[Position]:
    """Play seldom leaves a short trap or a quiet win standing, but a long win may hold one."""
    for ply in range(0, min(len(plan.line), plan.plies - 4), 2):
        position = play_all(plan.position, plan.line[:ply])
        rest = Plan(position, plan.line[ply:], plan.plies - ply)
        if (theme := theme_of(rest)) is Theme.QUIET:
            is_next = _pattern(position, rest.line[0]) < Pattern.OPEN_THREE
            is_worth = is_next and rest.plies <= _LONGEST_QUIET + 2 and theme in wanted
        else:
            is_worth = theme in wanted or (not ply and Motif.WASTED_FOUR in wanted)
        if is_worth or (Motif.EARLY_WIN in wanted and position.stones.placed <= _EARLY):
            yield position


def _pattern(position: Position, move: Move) -> Pattern:
    if not isinstance(move, Point):
        return Pattern.NONE
    return formation_at(position.stones, move, position.to_move).pattern


def _may_be(puzzle: Puzzle, wanted: Wanted) -> bool:
    """Before the searches that tell its other motifs. An open three left standing is no puzzle."""
    assert puzzle.plan
    if _pattern(puzzle.position, puzzle.line[0]) >= Pattern.OPEN_FOUR:
        return False
    is_early = Motif.EARLY_WIN in wanted and puzzle.position.stones.placed <= _EARLY
    kinds = puzzle.theme, motif_of_win(puzzle.plan), Motif.WASTED_FOUR
    return is_early or any(kind in wanted for kind in kinds)


def _first_wanted(puzzles: Iterator[Puzzle], wanted: Wanted) -> list[Puzzle]:
    useful = (p for p in puzzles if any(kind in wanted for kind in (p.theme, *p.motifs)))
    return list(filter(None, [next(useful, None)]))
