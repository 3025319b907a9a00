"""Picks the positions of a game that make good puzzles, proves them, and tags their ideas."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.coach.adviser import HOPELESS
from gomoku_app.coach.diagnosis import blocks_a_three, idea_of_defence, idea_of_threat, idea_of_win
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import Pattern, is_forced, is_four, pattern_of, threats
from gomoku_app.coach.plans import Plan, passed
from gomoku_app.coach.puzzles import HOLDING_CHANCE, Puzzle, PuzzleTask
from gomoku_app.coach.targets import Target
from gomoku_app.game import PASS, Colour, Move, Point, Position, Rule

_GLANCE = Limits(nodes=2_000)
_PROOF = Limits(nodes=20_000)  # Small, so that a player's other wins are soon proved too.
_TO_REFUTE = Limits(nodes=12_000)
_TO_HOLD = Limits(nodes=40_000)
_TO_RECHECK = Limits(nodes=200_000)
_SAFE_CHANCE = 0.3  # An answer that keeps more after a short search is not checked again.
_MOST_DEFENCES = 6
_MOST_DEFENCES_TO_A_CHAIN = 12  # A long win has many points at which it can be broken.
_MOST_WINNING_STARTS = 0.34  # Of the threatening first moves.
_LONGEST, _LONGEST_QUIET, _LONGEST_THREAT = 15, 15, 11  # Plies.
_NO_WIN = 99
_EARLY = 8  # Stones.
_APART = 4  # Stones between two puzzles of one game, so that they do not look alike.
_NEVER = Event()
_QUIET_IDEAS = {Idea.SET_UP, Idea.HIDDEN_THREAT, Idea.QUIET_WIN}
_TARGETS = {
    Idea.CUT_LINK: Target.THEIR_LINK,
    Idea.TWO_LINES: Target.TWO_TWOS,
    Idea.OPEN_TWO: Target.THEIR_OPEN_THREE,
}
_MOST_TO_MARK = 4


class Finder:
    def __init__(self, rng: Random) -> None:
        self._rng, self.analyst = rng, Analyst(rng.getrandbits(32), memory_mb=8)

    def in_game(self, game: Sequence[Position], wanted: Collection[Idea]) -> Iterator[Puzzle]:
        """Yield puzzles on the wanted ideas, no two of them on the same idea."""
        left, used = set(wanted), list[int]()
        for position in self._rng.sample(game, len(game)):
            stones = position.stones.placed
            if any(abs(stones - other) < _APART for other in used):
                continue
            puzzle = self._puzzle(position, left)
            if puzzle and left.intersection(puzzle.ideas):
                left -= set(puzzle.ideas)
                used.append(stones)
                yield puzzle

    def tagged_win(self, position: Position, line: tuple[Move, ...]) -> Puzzle:
        """Return a win with its main idea, and those that its tempting wrong moves show."""
        plan = Plan(position, line, len(line))
        made = threatening_moves(position) if plan.steps else {}
        fours = [point for point, pattern in made.items() if pattern.has_four]
        threes = [point for point in made if point not in fours]
        later = [
            step.point for step in [*plan.steps[1:], plan.finish] if step and step.point in made
        ]
        is_early = position.stones.placed <= _EARLY and position.rules.rule is Rule.FREESTYLE
        ideas = {
            idea_of_win(plan): True,
            Idea.MOVE_ORDER: later and all(self._fails(position, p) for p in later),
            Idea.WASTED_FOUR: fours and all(self._fails(position, p) for p in fours),
            Idea.WASTED_THREE: pattern_of(position, line[0]) is not Pattern.OPEN_THREE
            and any(self._backfires(position, point) for point in threes),
            Idea.EARLY_WIN: is_early and position.to_move is Colour.BLACK and plan.steps,
        }
        return Puzzle(position, PuzzleTask.WIN, line, tuple(i for i in ideas if i and ideas[i]))

    def rechecked(self, puzzle: Puzzle) -> Puzzle | None:
        """Return a defence without the answers that are proved to lose, or None if all are."""
        if puzzle.task is not PuzzleTask.DEFEND:
            return puzzle
        holds = tuple(move for move in puzzle.line if not self._loses(puzzle.position, move))
        if holds == puzzle.line:
            return puzzle
        return tagged_defence(replace(puzzle, line=holds)) if holds else None

    def _loses(self, position: Position, move: Move) -> bool:
        """Return whether a defence is proved to lose. One that looks poor gets a long search."""
        after = position.play(move)
        reply = self.analyst.best_moves(after, _TO_REFUTE, _NEVER)[0]
        if not reply.win_in and reply.chance > 1 - _SAFE_CHANCE:
            reply = self.analyst.best_moves(after, _TO_RECHECK, _NEVER)[0]
        return (reply.win_in or 0) > 0

    def _puzzle(self, position: Position, wanted: set[Idea]) -> Puzzle | None:
        """Return the win, defence or marking puzzle that a position makes, if any."""
        if Idea.FOULS in wanted and 0 < len(position.forbidden()) <= _MOST_TO_MARK:
            return Puzzle(position, PuzzleTask.MARK, ideas=(Idea.FOULS,), target=Target.FOUL)
        best = self.analyst.best_moves(position, _GLANCE, _NEVER)[0]
        if (best.win_in or 0) > 0:
            return self._win(position, wanted)
        if best.chance < HOLDING_CHANCE:
            return None
        if threat := self._threat(position):
            return self._defence(position, threat, wanted - _unlike(position, best.move))
        return _marking(position, wanted)

    def _win(self, position: Position, wanted: set[Idea]) -> Puzzle | None:
        """Return the position's shortest win as a puzzle, if it is wanted and takes finding."""
        proof = self.analyst.find_win(position, _GLANCE, _NEVER, Wins.BY_THREATS, _LONGEST)
        if wanted & _QUIET_IDEAS and (proof.win_in or _NO_WIN) > 7:
            quiet = self.analyst.find_win(position, Limits(nodes=8_000), _NEVER)
            if (quiet.win_in or _NO_WIN) < min(proof.win_in or _NO_WIN, _LONGEST_QUIET + 1):
                proof = quiet
        line = proof.line
        if len(line) != proof.win_in or PASS in line:
            return None
        plan = Plan(position, line, len(line))
        may_be_wanted = idea_of_win(plan) in wanted or (plan.steps and wanted & _other_ideas(plan))
        if not may_be_wanted or (len(line) > 1 and is_forced(position, line[0])):
            return None
        if plan.is_plain:
            return self.tagged_win(position, line) if self._threat(position) else None
        if plan.steps and not self._takes_finding(position):
            return None
        puzzle = self.tagged_win(position, line)
        is_worth_checking = wanted.intersection(puzzle.ideas) and puzzle.plays_out()
        return puzzle if is_worth_checking and self._is_quickest(puzzle) else None

    def _takes_finding(self, position: Position) -> bool:
        """Return whether most threats fail, and a pass throws the win away."""
        threatening = threatening_moves(position)
        if self._wins(position, PASS, _GLANCE):
            return False
        wins = (point for point in threatening if self._wins(position, point, _GLANCE))
        allowed = max(1, int(_MOST_WINNING_STARTS * len(threatening)))
        return next(islice(wins, allowed, None), None) is None

    def _is_quickest(self, puzzle: Puzzle) -> bool:
        """Return whether a fresh and longer search agrees about the length of the win."""
        best = Analyst(seed=0, memory_mb=4).best_moves(puzzle.position, _TO_HOLD, _NEVER)[0]
        return best.win_in == len(puzzle.line)

    def _wins(self, position: Position, move: Move, limits: Limits) -> bool:
        after = position.place(move, position.to_move)
        return self.analyst.defend(after, limits, _NEVER).verdict is Verdict.WIN

    def _fails(self, position: Position, move: Move) -> bool:
        """Return whether the move throws a win away, and does not just make it longer."""
        reply = self.analyst.best_moves(position.play(move), _PROOF, _NEVER)[0]
        return reply.chance >= HOLDING_CHANCE

    def _backfires(self, position: Position, three: Point) -> bool:
        """Return whether a three fails to a block that makes a threat of its own."""
        after = position.play(three)
        blocks = Target.BLOCK.points(after)
        has_counter = any(pattern_of(after, block) >= Pattern.OPEN_THREE for block in blocks)
        return has_counter and self._fails(position, three)

    def _threat(self, position: Position, longest: int = _LONGEST_THREAT) -> Plan | None:
        """Return the opponent's win by threats after a pass, if it has one."""
        start = passed(position)
        proof = self.analyst.find_win(start, _GLANCE, _NEVER, Wins.BY_THREATS, longest)
        is_whole = len(proof.line) == proof.win_in and PASS not in proof.line
        return Plan(start, proof.line, len(proof.line)) if is_whole else None

    def _defence(self, position: Position, threat: Plan, wanted: set[Idea]) -> Puzzle | None:
        """Return a defence with a few answers, where nearly every other point is proved to lose."""
        possible = {idea_of_threat(threat), Idea.INITIATIVE, Idea.COUNTER_FOUR}
        if not wanted & (possible | ({Idea.WRONG_END} if threat.plies == 3 else set())):
            return None
        losses = self.analyst.losses(position, _TO_REFUTE, _NEVER, _has_several_left)
        left = [move for move, plies in losses.items() if not plies]
        # A four that leaves the threat standing is an answer only if it makes a block possible.
        left = [move for move in left if not self._delays(position, move)] or left
        puzzle = Puzzle(position, PuzzleTask.DEFEND, tuple(left), threat=threat.line)
        most = _MOST_DEFENCES_TO_A_CHAIN if threat.steps else _MOST_DEFENCES
        if not 0 < len(left) <= most or not wanted & set(tagged_defence(puzzle).ideas):
            return None
        holds = []
        for move in left:
            reply = self.analyst.best_moves(position.play(move), _TO_HOLD, _NEVER)[0]
            if reply.chance <= 1 - HOLDING_CHANCE:
                holds.append(move)
            elif (
                not reply.win_in and blocks_a_three(position, move) and reply.chance < 1 - HOPELESS
            ):
                return None  # That block could be called neither right nor wrong.
        return tagged_defence(replace(puzzle, line=tuple(holds))) if holds else None

    def _delays(self, position: Position, move: Move) -> bool:
        """Return whether the move is a four that leaves the threat standing once it is blocked."""
        if not is_four(position, move) or is_forced(position, move):
            return False
        after = position.play(move)
        return bool(
            self._threat(after.play(self.analyst.best_moves(after, _GLANCE, _NEVER)[0].move))
        )


def tagged_defence(puzzle: Puzzle) -> Puzzle:
    """Return a defence with the idea that all of its answers share."""
    position, threat = puzzle.position, puzzle.plan
    assert threat
    ideas = {idea_of_defence(position, move, threat) for move in puzzle.line}
    idea = ideas.pop() if len(ideas) == 1 else idea_of_threat(threat)
    blocks = Target.BLOCK.points(position) if threat.plies == 3 else frozenset()
    # Nobody is tempted by a block that does not touch the three.
    if any(min(map(block.distance, threat.stones)) == 1 for block in blocks - set(puzzle.line)):
        is_a_choice = all(blocks_a_three(position, move) for move in puzzle.line)
        if idea not in (Idea.INITIATIVE, Idea.COUNTER_FOUR):
            idea = Idea.WRONG_END if is_a_choice else idea
    return replace(puzzle, ideas=(idea,) if idea else ())


def _unlike(position: Position, best: Move) -> set[Idea]:
    """Return the ideas of defence that the best move rules out."""
    needs = {Idea.COUNTER_FOUR: Pattern.FOUR, Idea.INITIATIVE: Pattern.OPEN_THREE}
    return {idea for idea, pattern in needs.items() if pattern_of(position, best) is not pattern}


def _other_ideas(plan: Plan) -> set[Idea]:
    """Return the other ideas that this win could teach. Each still needs a test by search."""
    first = plan.steps[0].pattern
    possible = {
        Idea.MOVE_ORDER: True,
        Idea.WASTED_FOUR: not first.has_four,
        Idea.WASTED_THREE: first is not Pattern.OPEN_THREE,
        Idea.EARLY_WIN: plan.position.stones.placed <= _EARLY,
    }
    return {idea for idea, is_possible in possible.items() if is_possible}


def _marking(position: Position, wanted: set[Idea]) -> Puzzle | None:
    """Return a puzzle that asks for a few points of one kind in a calm position."""
    for idea, target in _TARGETS.items():
        if idea in wanted and 0 < len(target.points(position)) <= _MOST_TO_MARK:
            is_calm = not any(threats(position.stones, colour) for colour in Colour)
            return (
                Puzzle(position, PuzzleTask.MARK, ideas=(idea,), target=target) if is_calm else None
            )
    return None


def threatening_moves(position: Position) -> dict[Point, Pattern]:
    made = {point: pattern_of(position, point) for point in position.stones.of(None)}
    return {point: pattern for point, pattern in made.items() if pattern >= Pattern.OPEN_THREE}


def _has_several_left(losses: dict[Move, int]) -> bool:
    return list(losses.values()).count(0) > 1
