"""Which part of a board is in the window, how large, and where each point and ruler mark goes."""

from dataclasses import dataclass, replace

from textual.geometry import Region, Size

from gomoku_app.game import Point, Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.ui.board.drawing.cells import Cell
from gomoku_app.ui.palette import Palette

RULER_WIDTH = 3
_SMALL = [(2, 1), (3, 1)]
_STONES = [Cell(*size) for size in [*_SMALL, (4, 2), (6, 3), (8, 4), (10, 5), (14, 7)]]
_SQUARES = [Cell(*size, True) for size in [*_SMALL, *((2 * rows, rows) for rows in range(2, 15))]]


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    cell: Cell
    columns: int
    rows: int
    corner: Point  # The lowest, leftmost point in view.

    @classmethod
    def fitting(cls, rules: Rules, room: Size, palette: Palette) -> "View":
        """The whole board in the largest cells that fit, or else part of it in the smallest."""
        cells = cells_for(rules, palette)
        for cell in reversed(cells):
            whole = cls(rules, cell, rules.width, rules.height, Point(0, 0))
            if whole.size.width <= room.width and whole.size.height <= room.height:
                return whole
        columns = max(1, min(rules.width, (room.width - RULER_WIDTH - 2) // 2))
        return cls(
            rules, cells[0], columns, max(1, min(rules.height, room.height - 1)), Point(0, 0)
        )

    @property
    def size(self) -> Size:
        """With the rulers."""
        return Size(
            self._left + self.columns * self.cell.width + 1, 1 + self.rows * self.cell.height
        )

    @property
    def is_whole(self) -> bool:
        return (self.columns, self.rows) == (self.rules.width, self.rules.height)

    @property
    def shown_columns(self) -> range:
        return range(self.corner.column, self.corner.column + self.columns)

    @property
    def shown_rows(self) -> range:
        return range(self.corner.row, self.corner.row + self.rows)

    def __contains__(self, point: Point) -> bool:
        return point.column in self.shown_columns and point.row in self.shown_rows

    def region(self, point: Point) -> Region:
        region = Region(self._x(point.column), self._y(point.row), *self.cell[:2])
        first = point.column == self.corner.column
        return region.grow((0, 0, 0, self._left - RULER_WIDTH)) if first else region

    def letter_region(self, column: int) -> Region:
        """Two wide, for numbers. A letter goes on the right."""
        return Region(self._x(column) + self.cell.middle[0] - 1, 0, 2, 1)

    def number_region(self, row: int) -> Region:
        return Region(RULER_WIDTH - 2, self._y(row) + self.cell.middle[1], 2, 1)

    def around(self, point: Point) -> "View":
        corner = Point(point.column - self.columns // 2, point.row - self.rows // 2)
        return replace(self, corner=corner).showing(point)

    def showing(self, point: Point) -> "View":
        """Scrolled just enough to show `point` and its neighbours."""
        column = _scroll(self.corner.column, self.columns, self.rules.width, point.column)
        row = _scroll(self.corner.row, self.rows, self.rules.height, point.row)
        return replace(self, corner=Point(column, row))

    @property
    def _left(self) -> int:
        """The smallest cells borrow a column from the point to their left; the first has none."""
        return RULER_WIDTH + (self.cell.width == 2)

    def _x(self, column: int) -> int:
        return self._left + (column - self.corner.column) * self.cell.width

    def _y(self, row: int) -> int:
        return 1 + (self.shown_rows[-1] - row) * self.cell.height


def cells_for(rules: Rules, palette: Palette) -> list[Cell]:
    """From the smallest up."""
    squares = is_tic_tac_toe(rules)
    tallest = min(palette.tallest, 4 if squares else 1) if palette.lettered else palette.tallest
    return [cell for cell in (_SQUARES if squares else _STONES) if cell.height <= tallest]


def _scroll(first: int, shown: int, total: int, wanted: int) -> int:
    margin = min(2, (shown - 1) // 2)
    first = max(min(first, wanted - margin), wanted + margin + 1 - shown)
    return max(0, min(first, total - shown))
