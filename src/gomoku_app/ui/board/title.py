"""The game's name, laid out in stones."""

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing.cells import Cell, row_of_cells
from gomoku_app.ui.board.drawing.look import Look
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.app import palette_of

_NAME = (
    ".................................",
    "..XXX...OO..X...X..OO..X..X.O..O.",
    ".X.....O..O.XX.XX.O..O.X.X..O..O.",
    ".X..XX.O..O.X.X.X.O..O.XX...O..O.",
    ".X...X.O..O.X...X.O..O.X.X..O..O.",
    "..XXX...OO..X...X..OO..X..X..OO..",
    ".................................",
)
_COLUMNS, _ROWS = len(_NAME[0]), len(_NAME)
_STONES = {"X": Colour.BLACK, "O": Colour.WHITE}
_ROWS_FOR_THE_MENU = 15


class Title(Widget):
    def get_content_width(self, container: Size, viewport: Size) -> int:
        cell = _cell_for(viewport, palette_of(self))
        return _COLUMNS * cell.width + (cell.width == 2) if cell else len("G O M O K U")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        cell = _cell_for(viewport, palette_of(self))
        return _ROWS * cell.height if cell else 1

    def render(self) -> str:
        return "G O M O K U"

    def render_lines(self, crop: Region) -> list[Strip]:
        cell = _cell_for(self.app.size, palette_of(self))
        if cell is None:
            return super().render_lines(crop)
        return [self._line(y, cell).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def _line(self, y: int, cell: Cell) -> Strip:
        row = min(y // cell.height, _ROWS - 1)
        end = (row == _ROWS - 1) - (row == 0)
        looks = tuple(
            Look(_STONES.get(stone), side=(column == _COLUMNS - 1) - (column == 0), end=end)
            for column, stone in enumerate(_NAME[row])
        )
        return row_of_cells(looks, cell, palette_of(self))[y % cell.height]


def _cell_for(window: Size, palette: Palette) -> Cell | None:
    for cell in (Cell(6, 3), Cell(4, 2), Cell(2, 1)):
        tall_enough = window.height >= _ROWS * cell.height + _ROWS_FOR_THE_MENU
        allowed = cell.height <= (1 if palette.lettered else palette.tallest)
        if allowed and tall_enough and window.width > _COLUMNS * cell.width:
            return cell
    return None
