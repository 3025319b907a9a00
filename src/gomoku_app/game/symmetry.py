"""Positions that differ only by turning or mirroring the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from gomoku_app.game.points import Colour, Point
from gomoku_app.game.position import Position
from gomoku_app.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Transform:
    """A rotation or reflection, followed by a shift.

    Columns and rows may change places. Then each is multiplied by 1 or -1, and shifted.
    """

    swaps: bool = False
    across: int = 1
    up: int = 1
    right: int = 0
    higher: int = 0

    def __call__(self, point: Point) -> Point:
        column, row = reversed(point) if self.swaps else point
        return Point(self.across * column + self.right, self.up * row + self.higher)

    def undo(self, point: Point) -> Point:
        """Return the point that this transform moves to `point`."""
        column, row = self.across * (point.column - self.right), self.up * (point.row - self.higher)
        return Point(row, column) if self.swaps else Point(column, row)


_ABOUT_THE_CORNER = [Transform(*each) for each in product((False, True), (1, -1), (1, -1))]


@cache
def symmetries(rules: Rules) -> tuple[Transform, ...]:
    """Return the board's symmetries, the identity first: eight if it is square, and else four."""
    return tuple(
        replace(
            turn,
            right=(turn.across < 0) * (rules.width - 1),
            higher=(turn.up < 0) * (rules.height - 1),
        )
        for turn in _ABOUT_THE_CORNER
        if rules.width == rules.height or not turn.swaps
    )


def normal_form(
    black: Sequence[Point], white: Sequence[Point], rules: Rules
) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """Return the stones in one standard orientation, the same for all symmetric positions.

    Puzzle progress is stored under it, so it must not change.
    """
    return min(
        (tuple(sorted(map(turn, black))), tuple(sorted(map(turn, white))))
        for turn in symmetries(rules)
    )


def twins(position: Position, point: Point) -> set[Point]:
    """Return the points that make the same position as this one, mirrored or turned.

    The point itself is among them. The stones are turned about their own centre, so a twin may be
    off the board.
    """
    return {turn(point) for turn in _own_symmetries(position)}


def unlike(position: Position, points: Iterable[Point]) -> list[Point]:
    """Return the points without those that are twins of an earlier one."""
    turns, kept = _own_symmetries(position), dict[Point, None]()
    for point in points:
        if not any(turn(point) in kept for turn in turns):
            kept[point] = None
    return list(kept)


def _own_symmetries(position: Position) -> Sequence[Transform]:
    """Return the transforms that carry the position's stones onto themselves."""
    sides = [set(position.stones.of(colour)) for colour in Colour]
    if not (stones := sides[0] | sides[1]):
        return symmetries(position.rules)
    first, found = min(stones), []
    for turn in _ABOUT_THE_CORNER:
        image = min(map(turn, stones))
        back = replace(turn, right=first.column - image.column, higher=first.row - image.row)
        if all(set(map(back, side)) == side for side in sides):
            found.append(back)
    return found
