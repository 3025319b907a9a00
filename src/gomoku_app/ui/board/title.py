"""The game's name, laid out in stones."""

from textual.geometry import Size

from gomoku_app.game import Colour, Point, Rules
from gomoku_app.ui.board.diagram import StillBoard
from gomoku_app.ui.board.drawing.look import Look
from gomoku_app.ui.board.drawing.view import View, cells_for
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
_BOARD = Size(len(_NAME[0]), len(_NAME))
_STONES = {"X": Colour.BLACK, "O": Colour.WHITE}
_PLAIN = "G O M O K U"
_ROWS_FOR_THE_MENU = 15


class Title(StillBoard):
    """The menu's title, as large as the window allows while leaving room for the menu."""

    DEFAULT_CSS = "Title { width: auto; height: auto; }"

    def get_content_width(self, container: Size, viewport: Size) -> int:
        view = self.view_within(container)
        return view.size.width if view else len(_PLAIN)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        view = self.view_within(container)
        return view.size.height if view else 1

    def render(self) -> str:
        return "" if self.view_within(self.size) else _PLAIN

    def view_within(self, room: Size) -> View | None:
        cells = [cell for cell in cells_for(Rules(), palette_of(self)) if cell[:2] != (3, 1)]
        view = View.fitting(_BOARD, cells, self.app.size - (0, _ROWS_FOR_THE_MENU), rulers=False)
        return view if view.is_whole else None

    def look(self, point: Point) -> Look:
        return Look(
            _STONES.get(_NAME[-1 - point.row][point.column]),
            side=(point.column == _BOARD.width - 1) - (point.column == 0),
            end=(point.row == 0) - (point.row == _BOARD.height - 1),
        )
