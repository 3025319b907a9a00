"""What a board shows, and what that means for each point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property
from itertools import count, repeat, takewhile
from typing import NamedTuple

from gomoku_app.game import Colour, Move, Point, Position, Rules
from gomoku_app.game.points import DIRECTIONS

HERE = (0, 0)

Offset = tuple[int, int]  # A distance in points, to the right and down.


class Mark(Enum):
    """A sign on a point or on a stone. Each has a shape of its own, as well as a colour."""

    GOOD = auto()  # A good move.
    BAD = auto()  # A mistake.
    KEY = auto()  # The key point of a shape, such as where two lines meet.
    CHOSEN = auto()  # A point that the player has marked.
    FORBIDDEN = auto()  # A foul under Renju. The board finds these itself.


class Margin(Enum):
    """A part of the wood around the points. The top and the left hold the rulers."""

    TOP = auto()
    LEFT = auto()
    OTHER = auto()


class Look(NamedTuple):
    """Everything that decides how one point is drawn, so that equal looks share one drawing.

    The cursor, the last move's mark and a winning line reach into the points beside their own, so
    a look says where they are when they are near.
    """

    stone: Colour | None = None
    ghost: bool = False  # The stone previews a click or a typed point.
    shown: bool = False  # The stone belongs to a line of play that is only being shown.
    label: str = ""
    mark: Mark | None = None
    lit: bool = False  # The point is picked out. On a ruler, the cursor is in line with it.
    won: bool = False  # The stone is part of a winning line.
    threats: frozenset[Colour] = frozenset()  # The sides that threaten to play here.
    cursor: Offset | None = None
    last: Offset | None = None
    lines: tuple[tuple[Offset, Offset], ...] = ()  # The two ends of each winning line.
    landing: int = 0  # The frames left until a new stone has settled.
    side: int = 0  # -1 on the left edge, 1 on the right.
    end: int = 0  # -1 on the top edge, 1 on the bottom.
    star: bool = False
    zone: bool | None = None  # In a tinted area, whether the point may be played.
    margin: Margin | None = None


@dataclass(frozen=True)
class Picture:
    """A position, with everything that a screen wants drawn on it."""

    position: Position
    last: Move | None = None
    placing: Colour | None = None  # The stone that a click would put down.
    labels: Mapping[Point, str] = field(default_factory=dict)  # At most three characters each.
    lit: frozenset[Point] = frozenset()  # The stones and points that are picked out.
    marks: Mapping[Point, Mark] = field(default_factory=dict)
    shown: frozenset[Point] = frozenset()  # The stones that have not really been played.
    threats: Mapping[Point, frozenset[Colour]] = field(default_factory=dict)  # Whose, by point.
    zone: frozenset[Point] = frozenset()  # The area where the next stone should go.
    is_zone_barred: bool = False  # If so, the next stone must go outside the zone instead.

    def rated(self, labels: Mapping[Point, str]) -> "Picture":
        """Return the picture with labels on some moves. The first is marked as the good one."""
        best = dict.fromkeys(list(labels)[:1], Mark.GOOD)
        return replace(self, labels={**self.labels, **labels}, marks=best)

    def numbered(self, moves: Sequence[Move]) -> "Picture":
        """Return the picture with each of these moves' stones labelled, counting from 1."""
        on_board = (
            (n, m) for n, m in enumerate(moves, 1) if isinstance(m, Point) and self.position[m]
        )
        return replace(self, labels={**{move: str(n) for n, move in on_board}, **self.labels})

    @classmethod
    def of_line(cls, position: Position, line: Sequence[Move]) -> "Picture":
        """Return the position with a line of play shown on it as numbered stones."""
        for move in line:
            position = position.place(move, position.to_move)
        shown = frozenset(move for move in line if isinstance(move, Point))
        return cls(position, shown=shown).numbered(line)

    @cached_property
    def forbidden(self) -> frozenset[Point]:
        return frozenset(self.position.forbidden())

    @cached_property
    def all_marks(self) -> Mapping[Point, Mark]:
        """The marks, and the forbidden points that have none. White may be advised to play one."""
        fouls = dict.fromkeys(self.forbidden, Mark.FORBIDDEN)
        return {**fouls, **self.marks}

    @cached_property
    def winning_lines(self) -> list[list[Point]]:
        """The stones of each winning line, in order. One move can complete several lines."""
        stones = self.position.outcome.line if self.position.outcome else ()
        runs = (
            list(takewhile(stones.__contains__, map(first.step, repeat(way), count())))
            for first in stones
            for way in DIRECTIONS
            if first.step(way, -1) not in stones
        )
        return [run for run in runs if len(run) >= self.position.rules.connect]


class Scene(NamedTuple):
    """A picture, with the cursor, the mouse's faint stone and the state of any animation."""

    picture: Picture
    cursor: Point | None = None
    ghost: Point | None = None
    landing: int = 0
    undrawn: int = 0  # How many stones the winning line has yet to reach.

    def look(self, point: Point) -> Look:
        """Return how a point of the board is to be drawn."""
        picture = self.picture
        rules, stone = picture.position.rules, picture.position[point]
        mark = picture.all_marks.get(point)
        is_free = not stone and mark in (None, Mark.GOOD, Mark.KEY)
        ghost = point == self.ghost and is_free and picture.placing is not None
        lines = [line[: max(0, len(line) - self.undrawn)] for line in picture.winning_lines]
        return Look(
            picture.placing if ghost else stone,
            ghost,
            shown=point in picture.shown,
            label="" if ghost or mark is Mark.FORBIDDEN else picture.labels.get(point, ""),
            mark=None if ghost else mark,
            lit=point in picture.lit,
            won=any(point in line for line in lines),
            threats=frozenset(() if stone or ghost else picture.threats.get(point, ())),
            cursor=near(point, self.cursor),
            last=near(point, picture.last),
            lines=tuple(
                (_offset(point, line[0]), _offset(point, line[-1]))
                for line in lines
                if len(line) > 1 and any(near(point, stone) for stone in line)
            ),
            landing=self.landing if point == picture.last else 0,
            side=(point.column == rules.width - 1) - (point.column == 0),
            end=(point.row == 0) - (point.row == rules.height - 1),
            star=point in star_points(rules),
            zone=not picture.is_zone_barred if point in picture.zone else None,
        )


def near(point: Point, other: Move | None) -> Offset | None:
    """Return the offset from `point` to `other`, or None if they are more than a step apart."""
    if isinstance(other, Point) and point.distance(other) <= 1:
        return _offset(point, other)
    return None


def _offset(point: Point, other: Point) -> Offset:
    return other.column - point.column, point.row - other.row


@cache
def star_points(rules: Rules) -> frozenset[Point]:
    """Return the points that a board of this size marks with a dot, to help the eye."""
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
