"""A whole board as lines of text."""

from collections.abc import Callable, Iterable
from itertools import product

from textual.geometry import Region
from textual.strip import Strip

from gomoku_app.game import Point
from gomoku_app.ui.board.drawing import cells
from gomoku_app.ui.board.drawing.look import Look, Margin, near
from gomoku_app.ui.board.drawing.view import View
from gomoku_app.ui.board.pixels import pieces
from gomoku_app.ui.palette import Palette


class Canvas:
    """A board's drawing, kept in pieces that are each one column wide and one line high."""

    def __init__(self, view: View, palette: Palette) -> None:
        self.view, self.palette = view, palette
        self._spans = {column: view.span(column) for column in _with_margins(view.columns)}
        self._rows = [list(view.rows_on(y)) for y in range(view.size.height)]
        # In the smallest cells, a point's marks reach into the gap of the point to its left.
        self._shares_gaps = view.cell[:2] == (2, 1) and not palette.images
        self._looks: dict[Point, Look] = {}
        self._pieces: dict[tuple[int, int], Strip] = {}
        self._lines: dict[int, Strip] = {}

    def paint(
        self,
        look: Callable[[Point], Look],
        cursor: Point | None = None,
        around: Iterable[Point] | None = None,
    ) -> list[Region]:
        """Redraw the points whose look has changed, and return the regions that now differ.

        With `around`, only those points, their neighbours and their rulers are checked.
        """
        view, stale = self.view, set[tuple[int, int]]()
        columns, rows = view.columns, view.rows
        for point in self._points(around if self._looks else None):
            is_point = point.column in columns and point.row in rows
            new = look(point) if is_point else self._margin(point, cursor)
            if new != self._looks.get(point):
                self._looks[point] = new
                touched = {point.column, point.column - self._shares_gaps} & self._spans.keys()
                stale.update(product(touched, view.lines(point.row)))
        changed = []
        for column, y in stale:
            piece = self._draw(column, y)
            if piece != self._pieces.get((column, y)):
                self._pieces[column, y] = piece
                self._lines.pop(y, None)
                changed.append(Region(self._spans[column].start, y, piece.cell_length, 1))
        return changed

    def piece(self, column: int, y: int) -> Strip:
        return self._pieces.get((column, y)) or Strip([])

    def line(self, y: int) -> Strip:
        if y not in self._lines:
            self._lines[y] = Strip.join(self.piece(column, y) for column in self._spans)
        return self._lines[y]

    def _points(self, around: Iterable[Point] | None) -> Iterable[Point]:
        """Return the given points with their neighbours and rulers, or for None every point."""
        columns, rows = self._spans, range(self._rows[-1][-1], self._rows[0][0] + 1)
        if around is None:
            return (Point(*point) for point in product(columns, rows))
        # Only in large characters are the cursor's corners drawn in the cells around its own.
        is_large = self.view.cell.height > 1 and not self.palette.images
        points, reach = set(), range(-is_large, 1 + is_large)
        for column, row in around:
            points |= {(column + right, row + up) for right, up in product(reach, reach)}
            points |= {(column, self.view.rows.stop), (self.view.columns.start - 1, row)}
        return (Point(column, row) for column, row in points if column in columns and row in rows)

    def _margin(self, point: Point, cursor: Point | None) -> Look:
        """Return the look of a place in the margin.

        The cursor's letter and number are lit, and arrows show where a scrolled board goes on.
        """
        view, (column, row) = self.view, point
        columns, rows = view.columns, view.rows
        margin, label, lit = Margin.OTHER, "", False
        if view.rulers and row == rows.stop:
            margin, lit = Margin.TOP, bool(cursor and cursor.column == column)
            if column in columns:
                label = str(column + 1) if self.palette.numbered_columns else chr(ord("A") + column)
                label = label[-1] if view.cell.width == 2 else label  # Two digits run together.
            elif 0 <= column < view.board.width:
                label = "<" if column < columns.start else ">"
        elif view.rulers and column < columns.start and row in rows:
            margin, lit = Margin.LEFT, bool(cursor and cursor.row == row)
            above, below = row == rows[-1] < view.board.height - 1, row == rows[0] > 0
            label = ("^" if above else "v" if below else "") + str(row + 1)
        return Look(label=label, lit=lit, cursor=near(point, cursor), margin=margin)

    def _draw(self, column: int, y: int) -> Strip:
        """Draw one piece, in characters or in pixels."""
        view, span, x = self.view, self._spans[column], self.view.x(column)
        looks = tuple((y - view.y(row), self._looks[Point(column, row)]) for row in self._rows[y])
        span = range(span.start - x, span.stop - x)
        if self.palette.images:
            is_edge = y == len(self._rows) - 1 and bool(view.spare.height)
            return pieces.draw(looks, span, view.cell, self.palette, y, is_edge)
        right = self._looks.get(Point(column + 1, self._rows[y][0])) if self._shares_gaps else None
        return cells.draw(looks, span, view.cell, self.palette, right or cells.NO_NEIGHBOUR)


def _with_margins(shown: range) -> range:
    return range(shown.start - 1, shown.stop + 1)
