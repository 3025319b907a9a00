"""A piece of the board as characters that stand in for its image."""

from math import floor
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from gomoku_app.ui.board.drawing.look import HERE, Look
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.board.pixels import CURSOR_REACH
from gomoku_app.ui.palette import Paints, Palette
from gomoku_app.ui.terminal.images import Layers


class _Piece(NamedTuple):
    """The arguments for painting one piece. Equal pieces share one image."""

    looks: tuple[tuple[int, Look], ...]  # Each with the pixel at which its cell begins.
    span: range
    cell: Cell
    paints: Paints
    y: int
    is_edge: bool

    def paint(self, character: Size) -> Layers:
        from gomoku_app.ui.board.pixels.board import paint  # Pillow is slow to import.

        return paint(*self, character)


def draw(
    looks: tuple[tuple[float, Look], ...],
    span: range,
    cell: Cell,
    palette: Palette,
    y: int,
    is_edge: bool,
) -> Strip:
    """Return placeholder characters for one piece of the board. It is painted when it is sent."""
    assert palette.images
    height = palette.images.character.height
    placed = tuple((floor(-down * height), _alone(look, down, cell)) for down, look in looks)
    piece = _Piece(placed, span, cell, palette.paints, y, is_edge)
    text = palette.images.stand_in(piece, len(span))
    return Strip([Segment(text, Style.parse(f"on {palette.wood}"))], len(span))


def _alone(look: Look, down: float, cell: Cell) -> Look:
    """Return a look without the marks that miss this line, so that they do not resend it."""
    if look.margin:  # Lighting the rulers too would take a step of the cursor a third more bytes.
        return Look(label=look.label, margin=look.margin)
    reach = CURSOR_REACH * cell.height
    has_cursor = look.cursor == HERE and not reach <= down <= cell.height - reach - 1
    return look._replace(
        cursor=HERE if has_cursor else None, last=HERE if look.last == HERE else None
    )
