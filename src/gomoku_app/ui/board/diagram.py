"""A board that is only looked at."""

from collections.abc import Iterable, Sequence

from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.game import Move, Point, Position
from gomoku_app.ui.board.drawing.cells import row_of_cells
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.drawing.view import cells_for
from gomoku_app.ui.terminal.app import palette_of


class Diagram(Widget):
    """Centred, in the largest cells that fit. What does not fit in the smallest is cut off."""

    def __init__(self) -> None:
        super().__init__()
        self._picture: Picture | None = None

    def show(self, position: Position | None, numbered: Sequence[Move] = ()) -> None:
        self._picture = Picture(position).numbered(numbered) if position else None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        blank = Strip.blank(width, self.rich_style)
        if not self._picture:
            return blank
        rules = self._picture.position.rules
        cells = cells_for(rules, palette_of(self))
        fitting = (
            c for c in cells if c.width * rules.width < width and c.height * rules.height <= height
        )
        cell = max(fitting, default=cells[0])
        down, line = divmod(y - (height - cell.height * rules.height) // 2, cell.height)
        if down not in range(rules.height):
            return blank
        points: Iterable[Point] = (Point(x, rules.height - 1 - down) for x in range(rules.width))
        looks = tuple(self._picture.look(point, None, None) for point in points)
        strip = row_of_cells(looks, cell, palette_of(self))[line]
        margin = blank.crop(0, max(0, width - strip.cell_length) // 2)
        return Strip.join([margin, strip]).crop_extend(0, width, self.rich_style)
