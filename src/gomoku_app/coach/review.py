"""Who stood better after each move of a game, and which moves were mistakes."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from gomoku_app.ai.analysis import Verdict
from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation
from gomoku_app.coach.patterns import Purpose, purpose_of
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Colour, Move, Point, Position, Record
from gomoku_app.game.position import leads_to, score_for

SECONDS_A_MOVE = 0.25
_INACCURATE = 0.25  # Of the mover's chance, lost by one move.
_OPENING_STONES = 3  # A short search cannot judge these, and Swap2 places them for both sides.


class MistakeKind(StrEnum):
    """The values appear in JSON."""

    MISSED_WIN = auto()
    ALLOWED_WIN = auto()
    INACCURACY = auto()


@dataclass(frozen=True, slots=True)
class Mistake:
    number: int  # From 1.
    move: Move
    kind: MistakeKind
    position: Position  # In which it was made.
    before: Evaluation  # For the mover.
    after: Evaluation  # For the opponent.

    @property
    def colour(self) -> Colour:
        return self.position.to_move

    @property
    def better(self) -> Move:
        return self.before.line[0]

    @property
    def purpose(self) -> Purpose:
        """The better move's. A block is no reason if the move that was played blocks too."""
        better, played = (purpose_of(self.position, move) for move in (self.better, self.move))
        is_alike = better.stops and played.stops and better.stops.stones == played.stops.stones
        return better._replace(stops=None) if is_alike else better

    @property
    def punishment(self) -> Purpose:
        """The opponent's best reply."""
        return purpose_of(self.position.play(self.move), self.after.line[0])

    @property
    def stones(self) -> frozenset[Point]:
        """Those that show what went wrong."""
        shown = self.punishment if self.kind is MistakeKind.ALLOWED_WIN else self.purpose
        if self.kind is MistakeKind.INACCURACY:
            return shown.stones
        return shown.makes.stones if shown.makes else frozenset()

    @property
    def cost(self) -> float:
        return self.before.chance - (1 - self.after.chance)

    @property
    def proof(self) -> Evaluation | None:
        """The win that was missed, or the one that was allowed."""
        return {MistakeKind.MISSED_WIN: self.before, MistakeKind.ALLOWED_WIN: self.after}.get(
            self.kind
        )


@dataclass(frozen=True)
class Review:
    """Move n leads from position n - 1 to position n. An evaluation is None until searched."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    evaluations: tuple[Evaluation | None, ...]
    # Study files may move out of turn, onto a foul, or past a five. Such moves are not judged.
    irregular: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, record: Record) -> "Review":
        positions, position = [record.start], record.start
        for node in record.root.main_line():
            position = node.after(position)
            if node.move is not None:
                positions.append(position)
        moves = tuple(record.moves())
        steps = enumerate(zip(positions, moves, positions[1:], strict=False), 1)
        irregular = frozenset(number for number, step in steps if not leads_to(*step))
        return cls(moves, tuple(positions), tuple(map(_if_over, positions)), irregular)

    @property
    def done(self) -> float:
        """From 0 to 1."""
        return 1 - self.evaluations.count(None) / len(self.evaluations)

    @property
    def is_complete(self) -> bool:
        return None not in self.evaluations

    def blacks_chance(self, number: int) -> float | None:
        if (evaluation := self.evaluations[number]) is None:
            return None
        is_black = self.positions[number].to_move is Colour.BLACK
        return evaluation.chance if is_black else 1 - evaluation.chance

    @cached_property
    def mistakes(self) -> list[Mistake]:
        found: list[Mistake] = []
        doomed: Colour | None = None  # Nothing is a mistake for a side that has lost by force.
        for number, move in enumerate(self.moves, 1):
            position, (before, after) = self.positions[number - 1], self._around(number)
            if before is None or after is None or number in self.irregular:
                continue
            if before.win_in:
                doomed = position.to_move.other if before.is_won else position.to_move
            if doomed is position.to_move:
                continue
            if kind := _kind(position, move, before, after):
                found.append(Mistake(number, move, kind, position, before, after))
            if kind or after.chance >= HOPELESS:
                doomed = None
        return found

    @property
    def turning_point(self) -> Mistake | None:
        """The loser's last mistake, or in a game that nobody has won the costliest."""
        last, mover = self.evaluations[-1], self.positions[-1].to_move
        outcome = self.positions[-1].outcome
        winner = outcome and outcome.winner
        if last and last.win_in:
            winner = mover if last.is_won else mover.other
        if winner:
            return next((m for m in reversed(self.mistakes) if m.colour is not winner), None)
        return max(self.mistakes, key=lambda mistake: mistake.cost, default=None)

    def missed_wins(self, colour: Colour | None) -> list[Puzzle]:
        """By `colour`, or by either side. One threat that was overlooked for long counts once."""
        missed = (m for m in self.mistakes if m.kind is MistakeKind.MISSED_WIN)
        whole = [
            Puzzle.of(mistake.position, mistake.before.line)
            for mistake in missed
            if colour in (None, mistake.colour)
            and len(mistake.before.line) == mistake.before.win_in
        ]
        return list({(p.to_move, p.line[0]): p for p in reversed(whole)}.values())

    def further(self, adviser: Adviser) -> "Review":
        """With one more position: the last that is left, so that its sequel's proof can help."""
        evaluations = list(self.evaluations)
        index = max(index for index, evaluation in enumerate(evaluations) if evaluation is None)
        position = self.positions[index]
        if index < len(self.moves) and index + 1 not in self.irregular:
            after = evaluations[index + 1]
            assert after
            evaluations[index : index + 2] = _weigh(adviser, position, self.moves[index], after)
        else:
            evaluations[index] = adviser.evaluate(position)
        return replace(self, evaluations=tuple(evaluations))

    def _around(self, number: int) -> tuple[Evaluation | None, ...]:
        return self.evaluations[number - 1 : number + 1]


def _if_over(position: Position) -> Evaluation | None:
    return Evaluation(score_for(position.to_move, position.outcome)) if position.outcome else None


def _weigh(
    adviser: Adviser, position: Position, move: Move, after: Evaluation
) -> tuple[Evaluation, Evaluation]:
    """The evaluations before and after a move, made to agree."""
    following = position.play(move)
    if following.outcome and following.outcome.winner:
        return Evaluation(1.0, (move,), 1), after
    if after.win_in and after.is_lost:
        played = Evaluation(1.0, (move, *after.line), 1 - after.win_in)
        return adviser.quick_win(position) or played, after
    if after.is_won:
        return adviser.quick_win(position) or adviser.defence(position, move), after
    before = adviser.evaluate(position)
    if following.outcome:
        return before, after
    if before.win_in and before.is_won and before.line[0] == move:
        return before, Evaluation(0.0, before.line[1:], 1 - before.win_in)
    if before.is_won and (proof := adviser.loss(following)).verdict is Verdict.WIN:
        return before, Evaluation.of(proof)  # Another way to win.
    if before.line[0] == move and before.win_in is None:
        # The later search saw a move further along this very line.
        return Evaluation(1 - after.chance, (move, *after.line)), after
    if _kind(position, move, before, after) is MistakeKind.INACCURACY:
        # One short search is easily wrong, so both moves get a second, and the kinder view stands.
        better = 1 - _chance(adviser, position.play(before.line[0]))
        before = before._replace(chance=min(before.chance, better))
        after = after._replace(chance=min(after.chance, _chance(adviser, following)))
    return before, after


def _chance(adviser: Adviser, position: Position) -> float:
    return (_if_over(position) or adviser.best(position)[0]).chance


def _kind(
    position: Position, move: Move, before: Evaluation, after: Evaluation
) -> MistakeKind | None:
    if before.line[:1] in ((), (move,)) or after.is_lost:
        return None
    if before.is_won:
        return MistakeKind.MISSED_WIN
    if after.is_won:
        return MistakeKind.ALLOWED_WIN
    is_opening = position.stones.placed < _OPENING_STONES
    if not is_opening and before.chance - (1 - after.chance) >= _INACCURATE:
        return MistakeKind.INACCURACY
    return None
