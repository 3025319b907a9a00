"""How a window is shared between a board and what goes round it."""

from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from gomoku_app.game import Rules
from gomoku_app.ui.board.drawing.view import View, cells_for
from gomoku_app.ui.palette import Palette

_PANEL_WIDTHS = range(26, 37)
_SHORTEST_PANEL = 17
_CURSOR_WIDTH = 5


class Places(NamedTuple):
    heading: Region
    board: Region
    panel: Region | None  # None where it would cost the board a column.
    cursor: Region
    status: Region
    key_bar: Region


def share(window: Size, rules: Rules, palette: Palette) -> Places:
    width = window.width
    points, cells = Size(rules.width, rules.height), cells_for(rules, palette)
    beside = View.fitting(points, cells, Size(width - _PANEL_WIDTHS[0], 1000)).is_whole
    # Without the panel, the status has to hold its notes as well.
    status_height = 1 if beside else 2
    room = Size(width - beside * _PANEL_WIDTHS[0], max(2, window.height - 2 - status_height))
    board = View.fitting(points, cells, room).size
    spare = width - board.width - 2  # A column free on each side.
    panel = Size(
        clamp(spare, _PANEL_WIDTHS[0], _PANEL_WIDTHS[-1]) if beside else 0,
        min(room.height, max(board.height, _SHORTEST_PANEL)),
    )
    left, status_y = (width - board.width - panel.width) // 2, 1 + room.height

    def centred(x: int, size: Size) -> Region:
        return Region(x, 1 + (room.height - size.height) // 2, *size)

    return Places(
        heading=Region(0, 0, width, 1),
        board=centred(left, board),
        panel=centred(left + board.width, panel) if beside else None,
        cursor=Region(0, status_y, _CURSOR_WIDTH, 1),
        status=Region(_CURSOR_WIDTH, status_y, width - _CURSOR_WIDTH, status_height),
        key_bar=Region(0, status_y + status_height, width, 1),
    )
