"""One step of an explanation: what to draw on the board, and what to say beside it."""

from dataclasses import dataclass

from gomoku_app.game import Move, Point, Position


@dataclass(frozen=True)
class Slide:
    position: Position
    words: str = ""
    line: tuple[Move, ...] = ()  # Moves from the position that are only shown, as numbered stones.
    last: Move | None = None  # The move that led to the position.
    stones: frozenset[Point] = frozenset()  # The stones that the words speak of.
    key: Point | None = None  # The point where their lines meet.
    good: frozenset[Move] = frozenset()
    bad: frozenset[Move] = frozenset()
    danger: frozenset[Move] = frozenset()  # Where the side that is not to move would strike.
    chosen: frozenset[Point] = frozenset()  # The points that the learner has marked.
    area: frozenset[Point] = frozenset()  # Where to look.
