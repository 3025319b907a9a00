"""What a board shows, and what that means for each point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property
from itertools import count, repeat, takewhile
from typing import NamedTuple

from gomoku_app.game import Colour, Move, Point, Position, Rules
from gomoku_app.game.points import DIRECTIONS

FORBIDDEN = "×"
HERE = (0, 0)

Offset = tuple[int, int]  # In points, to the right and down.


class Glow(Enum):
    NONE = auto()
    WIN = auto()
    LIT = auto()
    HINT = auto()


class Margin(Enum):
    """The wood around the points, which holds the rulers."""

    TOP = auto()
    LEFT = auto()
    OTHER = auto()


class Look(NamedTuple):
    """All that decides how one point is drawn, so equal looks share one drawing.

    Marks reach into the points beside their own, so a look says where they are, if they are near.
    """

    stone: Colour | None = None
    ghost: bool = False
    label: str = ""
    glow: Glow = Glow.NONE
    threats: frozenset[Colour] = frozenset()
    cursor: Offset | None = None
    last: Offset | None = None
    lines: tuple[tuple[Offset, Offset], ...] = ()  # The ends of each winning line.
    landing: int = 0  # Frames until the stone has settled.
    side: int = 0  # -1 on the left edge, 1 on the right.
    end: int = 0  # -1 on the top edge, 1 on the bottom.
    star: bool = False
    zone: bool | None = None  # Whether it may be played, if it is in a marked area.
    margin: Margin | None = None


@dataclass(frozen=True)
class Picture:
    position: Position
    last: Move | None = None
    placing: Colour | None = None  # The stone that a click would put down.
    labels: Mapping[Point, str] = field(default_factory=dict)
    lit: frozenset[Point] = frozenset()
    hint: Point | None = None
    threats: Mapping[Point, frozenset[Colour]] = field(default_factory=dict)  # Whose, by point.
    threatening: frozenset[Point] = frozenset()  # The stones behind those threats.
    zone: frozenset[Point] = frozenset()  # Where the next stone should go,
    is_zone_barred: bool = False  # or must not.

    def numbered(self, moves: Sequence[Move]) -> "Picture":
        """With its move number on each stone."""
        on_board = (
            (n, m) for n, m in enumerate(moves, 1) if isinstance(m, Point) and self.position[m]
        )
        return replace(self, labels={**{move: str(n) for n, move in on_board}, **self.labels})

    @classmethod
    def of_line(cls, position: Position, line: Sequence[Move]) -> "Picture":
        """With `line` played out as numbered stones."""
        for move in line:
            position = position.place(move, position.to_move)
        return cls(position).numbered(line)

    @cached_property
    def forbidden(self) -> frozenset[Point]:
        return frozenset(self.position.forbidden())

    @cached_property
    def winning_lines(self) -> list[list[Point]]:
        """One move can complete several."""
        stones = self.position.outcome.line if self.position.outcome else ()
        runs = (
            list(takewhile(stones.__contains__, map(first.step, repeat(way), count())))
            for first in stones
            for way in DIRECTIONS
            if first.step(way, -1) not in stones
        )
        return [run for run in runs if len(run) >= self.position.rules.connect]


class Scene(NamedTuple):
    """A picture, with what the player and the passing of time add to it."""

    picture: Picture
    cursor: Point | None = None
    ghost: Point | None = None
    landing: int = 0
    undrawn: int = 0  # Stones that the winning line has yet to reach.

    def look(self, point: Point) -> Look:
        picture = self.picture
        rules, stone = picture.position.rules, picture.position[point]
        # In a review, White's better move can be a point that is forbidden to Black.
        is_foul = point in picture.forbidden and point != picture.hint
        ghost = point == self.ghost and not stone and not is_foul and picture.placing is not None
        lines = [line[: max(0, len(line) - self.undrawn)] for line in picture.winning_lines]
        if any(point in line for line in lines):
            glow = Glow.WIN
        else:
            lit = Glow.LIT if point in picture.lit else Glow.NONE
            glow = Glow.HINT if point == picture.hint else lit
        threats = [stone] if stone and point in picture.threatening else ()
        return Look(
            picture.placing if ghost else stone,
            ghost,
            FORBIDDEN if is_foul else "" if ghost else picture.labels.get(point, ""),
            glow,
            frozenset(threats if stone or ghost else picture.threats.get(point, ())),
            near(point, self.cursor),
            near(point, picture.last),
            tuple(
                (_offset(point, line[0]), _offset(point, line[-1]))
                for line in lines
                if len(line) > 1 and any(near(point, stone) for stone in line)
            ),
            self.landing if point == picture.last else 0,
            side=(point.column == rules.width - 1) - (point.column == 0),
            end=(point.row == 0) - (point.row == rules.height - 1),
            star=point in star_points(rules),
            zone=not picture.is_zone_barred if point in picture.zone else None,
        )


def near(point: Point, other: Move | None) -> Offset | None:
    """Where `other` is, if it is `point` or beside it."""
    if isinstance(other, Point) and point.distance(other) <= 1:
        return _offset(point, other)
    return None


def _offset(point: Point, other: Point) -> Offset:
    return other.column - point.column, point.row - other.row


@cache
def star_points(rules: Rules) -> frozenset[Point]:
    smaller = min(rules.width, rules.height)
    if smaller < 9:
        return frozenset()
    inset = 3 if smaller >= 13 else 2
    columns, rows = [inset, rules.width - 1 - inset], [inset, rules.height - 1 - inset]
    centred = rules.width % 2 == rules.height % 2 == 1
    if centred and smaller >= 19:
        columns.append(rules.centre.column)
        rows.append(rules.centre.row)
    stars = {Point(column, row) for column in columns for row in rows}
    return frozenset(stars | {rules.centre} if centred else stars)
