"""Positions that differ only by turning or mirroring the board."""

from collections.abc import Sequence

from gomoku_app.game.points import Point
from gomoku_app.game.rules import Rules


def normal_form(
    black: Sequence[Point], white: Sequence[Point], rules: Rules
) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """The same for all such positions. Puzzle progress is filed by it, so it must not change."""
    return min(zip(_images(black, rules), _images(white, rules), strict=True))


def _images(points: Sequence[Point], rules: Rules) -> list[tuple[Point, ...]]:
    right, top = rules.width - 1, rules.height - 1
    corners = [(0, 0), (0, top), (right, 0), (right, top)]
    images = [[Point(abs(x - p.column), abs(y - p.row)) for p in points] for x, y in corners]
    if right == top:
        images += [[Point(p.row, p.column) for p in image] for image in images]
    return [tuple(sorted(image)) for image in images]
