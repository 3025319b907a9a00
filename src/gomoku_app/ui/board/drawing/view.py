"""Which part of a board is in the window, how large, and where each point goes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from textual.geometry import Region, Size

from gomoku_app.game import Point, Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.ui.palette import Palette, StoneGlyph


class Cell(NamedTuple):
    """The room for one point, in characters."""

    width: int
    height: float  # Two points may share a line, half each.
    squares: bool = False  # X and O between the lines, instead of stones on them.
    tight: bool = False  # The letters share a line with the top row's stones, which hide them.


_STONES = [(2, 1), (4, 2), (6, 3), (8, 4), (10, 5)]
_LETTERS = [(2, 1), (3, 1)]  # A third column gives X and O room for their brackets.
_SQUARES = [*_LETTERS, *((2 * rows, rows) for rows in range(2, 15))]
WIDEST = 30


def cells_for(rules: Rules, palette: Palette) -> list[Cell]:
    """Return the sizes of cell in which this game looks good with this palette, smallest first."""
    squares = is_tic_tac_toe(rules)
    tallest = min(palette.tallest, 4) if palette.lettered else palette.tallest
    sizes: list[tuple[int, float]]
    sizes = [*(_SQUARES if squares else _LETTERS if palette.lettered else _STONES)]
    if palette.images:
        width, height = palette.images.character
        heights = (halves / 2 for halves in range(2, 21 if squares else 11))
        sizes = [(min(WIDEST, max(2, round(rows * height / width))), rows) for rows in heights]
    elif palette.stone_glyph is not StoneGlyph.DOT and not (palette.wedges or squares):
        sizes.remove((4, 2))  # Its stones would be square, and the smaller ones are round.
    cells = [Cell(*size, squares) for size in sizes if size[1] <= tallest]
    if Cell(4, 2) in cells and not palette.images:
        cells.insert(cells.index(Cell(4, 2)), Cell(4, 2, tight=True))
    return cells


@dataclass(frozen=True)
class View:
    """The part of a board that is shown, and its geometry.

    Columns and rows are the board's; `x` and `y` count characters.
    """

    board: Size
    cell: Cell
    shown: Size
    rulers: bool = True
    corner: Point = Point(0, 0)  # noqa: RUF009  The lowest, leftmost point in view.
    spare: Size = Size(0, 0)  # noqa: RUF009  Wood to the right and below.

    @classmethod
    def fitting(cls, board: Size, cells: list[Cell], room: Size, rulers: bool = True) -> "View":
        """Return the whole board in the largest cells that fit, or part of it in the smallest."""
        for cell in reversed(cells):
            view = cls(board, cell, board, rulers)
            if view.size.width < room.width and view.size.height <= room.height:
                break
        else:
            columns = max(1, min(board.width, (room.width - view.left - 1) // cell.width))
            rows = max(1, min(board.height, int((room.height - view.top) / cell.height)))
            view = replace(view, shown=Size(columns, rows))
        width, height = room - view.size
        return replace(view, spare=Size(min(width, 1 + rulers), min(height, rulers)))

    @cached_property
    def left(self) -> int:
        """The width of the left margin."""
        return 4 if self.rulers else 1

    @cached_property
    def top(self) -> float:
        """The height of the top margin.

        Cells with half lines start a quarter down, which keeps each crossing well inside its own
        Button.
        """
        if self.cell.tight:
            return 0
        return self.rulers + (0.25 if self.cell.height % 1 and self.cell.height > 1 else 0)

    @cached_property
    def size(self) -> Size:
        width, height = self.shown.width * self.cell.width, self.shown.height * self.cell.height
        return Size(self.left + width, ceil(self.top + height)) + self.spare

    @property
    def is_whole(self) -> bool:
        return self.shown == self.board

    @cached_property
    def columns(self) -> range:
        return range(self.corner.column, self.corner.column + self.shown.width)

    @cached_property
    def rows(self) -> range:
        return range(self.corner.row, self.corner.row + self.shown.height)

    def __contains__(self, point: Point) -> bool:
        return point.column in self.columns and point.row in self.rows

    def x(self, column: int) -> int:
        return self.left + (column - self.corner.column) * self.cell.width

    def y(self, row: int) -> float:
        return self.top + (self.corner.row + self.shown.height - 1 - row) * self.cell.height

    def region(self, point: Point) -> Region:
        """Return the region of a point's Button.

        A shared line goes to the point with more of it.
        """
        top, bottom = round(self.y(point.row)), round(self.y(point.row - 1))
        return Region(self.x(point.column), top, self.cell.width, bottom - top)

    def span(self, column: int) -> range:
        """Return the characters that a column covers.

        Those just outside the view are its margins.
        """
        left = 0 if column < self.corner.column else self.x(column)
        return range(left, self.x(column + 1) if column < self.columns.stop else self.size.width)

    def lines(self, row: int) -> range:
        """Return the lines of text that a row has any part of."""
        stop = min(self.size.height, ceil(self.y(row - 1)))
        return range(max(0, floor(self.y(row))), max(stop, self.cell.tight))

    def rows_on(self, y: int) -> Iterator[int]:
        """Yield the rows that have any part of a line of text, from the top."""
        first, last = (
            -1 if self.cell.tight and y == 0 else floor((y - self.top) / self.cell.height),
            (y + 1 - self.top) / self.cell.height,
        )
        return (self.rows[-1] - down for down in range(first, ceil(last)))

    def around(self, point: Point) -> "View":
        """Return the view scrolled to have a point near its centre."""
        corner = Point(point.column - self.shown.width // 2, point.row - self.shown.height // 2)
        return replace(self, corner=corner).showing(point)

    def showing(self, point: Point) -> "View":
        """Return the view scrolled just enough to show a point and its neighbours."""
        corner = Point(*map(_scroll, self.corner, self.shown, self.board, point))
        return self if corner == self.corner else replace(self, corner=corner)


def _scroll(first: int, shown: int, total: int, wanted: int) -> int:
    """Return the first column or row to show, so that `wanted` is in view with a margin."""
    margin = min(2, (shown - 1) // 2)
    first = max(min(first, wanted - margin), wanted + margin + 1 - shown)
    return max(0, min(first, total - shown))
