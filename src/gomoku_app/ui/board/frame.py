"""How a screen with a board shares out the window."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region, Size

from gomoku_app.ui.board.drawing.view import View

NARROW = 70  # A window with fewer columns has no panel. This many hold one beside 19x19.
_WIDE = 110  # From this many columns, the heading and the keys may move into the panel's column.
_WIDEST_PANEL = 76  # Longer lines of text are hard to read.


class Frame(NamedTuple):
    """The parts of the window. A long message makes `status` grow upwards."""

    board: Region
    heading: Region
    panel: Region
    status: Region
    keys: Region


def frame_for(
    window: Size, view_in: Callable[[Size], View], heading_lines: Callable[[int], int]
) -> Frame:
    """Share out a window: the board is as large as it can be, and the panel takes the rest.

    `view_in` fits the board to some room, and `heading_lines` fits the heading to a width. The
    heading and the keys span the window, unless the board is larger with them beside it.
    """
    width, height = window
    top = heading_lines(width)
    least = 0 if width < NARROW else 26 if width < _WIDE else 32
    bottom = height - (2 if least else 3)
    view = view_in(Size(width - least, max(1, bottom - top)))
    if width >= _WIDE and (tall := view_in(Size(width - 44, height))).cell[:2] > view.cell[:2]:
        panel = _panel_width(width, tall, 44)
        left, top = width - panel, heading_lines(panel)
        return Frame(
            board=_centred(tall.size, Region(0, 0, left, height)),
            heading=Region(left, 0, panel, top),
            panel=Region(left, top, panel, height - top - 3),
            status=Region(left, height - 3, panel, 1),
            keys=Region(left, height - 2, panel, 2),
        )
    panel = _panel_width(width, view, least) if least else 0
    return Frame(
        board=_centred(view.size, Region(0, top, width - panel, bottom - top)),
        heading=Region(0, 0, width, top),
        panel=Region(width - panel, top, panel, bottom - top),
        status=Region(0, bottom, width, height - 1 - bottom),
        keys=Region(0, height - 1, width, 1),
    )


def _panel_width(window: int, view: View, least: int) -> int:
    """Return the columns that the board leaves, less a margin, and at most half of the window."""
    return max(least, min(window - view.size.width - 4, window // 2, _WIDEST_PANEL))


def _centred(size: Size, room: Region) -> Region:
    spare = room.size - size
    return Region(room.x + spare.width // 2, room.y + spare.height // 2, *size)
