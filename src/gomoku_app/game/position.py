"""A moment in a game: the stones, whose turn it is, and how it ended if it has."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_app.game.errors import GomokuError, Problem
from gomoku_app.game.fouls import Foul, foul_at
from gomoku_app.game.points import Colour, Move, Pass, Point
from gomoku_app.game.rules import Rules
from gomoku_app.game.stones import Stones
from gomoku_app.language import N_


class MoveProblem(Problem):
    OCCUPIED = N_("{point} is already taken.")
    GAME_OVER = N_("The game is over.")
    NO_PASSING = N_("Only Renju allows a pass.")


class Ending(StrEnum):
    LINE = auto()
    FULL_BOARD = auto()
    PASSES = auto()
    RESIGNATION = auto()
    TIME = auto()
    AGREEMENT = auto()
    FORFEIT = auto()
    STATED = auto()  # A record gives the result and not the reason.


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended, and who won. A draw has no winner."""

    ending: Ending
    winner: Colour | None = None
    line: tuple[Point, ...] = ()  # The winning stones.


@dataclass(frozen=True, slots=True)
class Position:
    """The stones, the side to move, and the outcome if the game is over.

    It is immutable. Make one with `empty` or `set_up`, and the next with `play`.
    """

    stones: Stones
    to_move: Colour = Colour.BLACK
    outcome: Outcome | None = None
    just_passed: bool = False

    @classmethod
    def empty(cls, rules: Rules) -> "Position":
        return cls(Stones.none(rules))

    @classmethod
    def set_up(
        cls,
        rules: Rules,
        black: Iterable[Point] = (),
        white: Iterable[Point] = (),
        to_move: Colour = Colour.BLACK,
    ) -> "Position":
        """Return a position with these stones, which need not come from a legal game."""
        stones = Stones.none(rules)
        for colour, points in ((Colour.BLACK, black), (Colour.WHITE, white)):
            for point in points:
                _check_free(stones, point)
                stones = stones.put(point, colour)
        placed = [*stones.of(to_move.other), *stones.of(to_move)]
        wins = (_win_through(stones, point) for point in placed)
        return cls(stones, to_move, next(filter(None, wins), None) or _draw_if_full(stones))

    @property
    def rules(self) -> Rules:
        return self.stones.rules

    def __getitem__(self, point: Point) -> Colour | None:
        self.rules.check_on_board(point)
        return self.stones[point]

    def foul(self, point: Point) -> Foul | None:
        """Return the foul that forbids this empty point to the side to move, or None."""
        return foul_at(self.stones, point) if self.rules.has_fouls(self.to_move) else None

    def forbidden(self) -> dict[Point, Foul]:
        """Return the empty points that the side to move may not play, each with its foul."""
        if self.outcome or not self.rules.has_fouls(self.to_move):
            return {}
        return {point: foul for point in self.stones.of(None) if (foul := self.foul(point))}

    def legal_points(self) -> list[Point]:
        forbidden = self.forbidden()
        return [] if self.outcome else [p for p in self.stones.of(None) if p not in forbidden]

    def play(self, move: Move) -> "Position":
        """Return the position after a legal move. Any other move raises GomokuError."""
        if self.outcome:
            raise GomokuError(MoveProblem.GAME_OVER)
        after = self.place(move, self.to_move)
        if isinstance(move, Pass):
            if not self.rules.allows_passing:
                raise GomokuError(MoveProblem.NO_PASSING)
        elif foul := self.foul(move):
            raise GomokuError(foul, point=move)
        return after

    def place(self, move: Move, colour: Colour) -> "Position":
        """Return the position after a move, even one out of turn, on a foul or after a five.

        Study files have such moves. The point must still be empty.
        """
        if isinstance(move, Pass):
            drawn = Outcome(Ending.PASSES) if self.just_passed else None
            return Position(self.stones, colour.other, self.outcome or drawn, just_passed=True)
        _check_free(self.stones, move)
        stones = self.stones.put(move, colour)
        won = self.outcome if self.outcome and self.outcome.winner else None
        return Position(
            stones, colour.other, won or _win_through(stones, move) or _draw_if_full(stones)
        )


def play_all(position: Position, moves: Iterable[Move]) -> Position:
    """Return the position after these moves, which must all be legal."""
    for move in moves:
        position = position.play(move)
    return position


def leads_to(position: Position, move: Move, after: Position) -> bool:
    """Tell whether a move is legal in `position` and gives exactly the position `after`."""
    try:
        return position.play(move) == after
    except GomokuError:
        return False


def score_for(colour: Colour, outcome: Outcome) -> float:
    """Return the colour's score in a finished game: 1, 0.5 or 0."""
    return 0.5 if outcome.winner is None else float(outcome.winner is colour)


def _check_free(stones: Stones, point: Point) -> None:
    """Raise GomokuError unless the point is on the board and empty."""
    stones.rules.check_on_board(point)
    if stones[point]:
        raise GomokuError(MoveProblem.OCCUPIED, point=point)


def _win_through(stones: Stones, point: Point) -> Outcome | None:
    """Return the win that the stone on this point is part of, or None."""
    colour = stones[point]
    assert colour
    line = {stone for way in stones.wins(point, colour) for stone in stones.run(point, way, colour)}
    return Outcome(Ending.LINE, colour, tuple(sorted(line))) if line else None


def _draw_if_full(stones: Stones) -> Outcome | None:
    return Outcome(Ending.FULL_BOARD) if stones.is_full else None
