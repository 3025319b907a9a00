"""What a board shows, and what that means for each point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from gomoku_app.game import Colour, Move, Point, Position, Rules

FORBIDDEN = "×"


class Glow(Enum):
    NONE = auto()
    WIN = auto()
    LIT = auto()
    HINT = auto()


class Marks(NamedTuple):
    cursor: bool = False
    last: bool = False
    glow: Glow = Glow.NONE


class Look(NamedTuple):
    """All that decides how one point is drawn, so equal looks share one drawing."""

    stone: Colour | None = None
    ghost: bool = False
    label: str = ""
    marks: Marks = Marks()
    next_marks: Marks = Marks()  # The smallest cells share a column with the point to the right.
    side: int = 0  # -1 on the left edge, 1 on the right.
    end: int = 0  # -1 on the top edge, 1 on the bottom.
    star: bool = False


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

    def look(self, point: Point, cursor: Point | None, mouse: Point | None) -> Look:
        rules, stone = self.position.rules, self.position[point]
        # In a review, White's better move can be a point that is forbidden to Black.
        is_foul = point in self.forbidden and point != self.hint
        label = FORBIDDEN if is_foul else self.labels.get(point, "")
        ghost = point == mouse and not stone and label != FORBIDDEN and self.placing is not None
        return Look(
            self.placing if ghost else stone,
            ghost,
            "" if ghost else label,
            self._marks(point, cursor),
            self._marks(point.step((1, 0)), cursor),
            side=(point.column == rules.width - 1) - (point.column == 0),
            end=(point.row == 0) - (point.row == rules.height - 1),
            star=point in star_points(rules),
        )

    def _marks(self, point: Point, cursor: Point | None) -> Marks:
        if self.position.outcome and point in self.position.outcome.line:
            glow = Glow.WIN
        elif point == self.hint:
            glow = Glow.HINT
        else:
            glow = Glow.LIT if point in self.lit else Glow.NONE
        return Marks(point == cursor, point == self.last, glow)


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
