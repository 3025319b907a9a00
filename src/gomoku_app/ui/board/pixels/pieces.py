"""A piece of the board as characters that stand in for its image."""

from math import floor
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from gomoku_app.ui.board.drawing.look import HERE, Look
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.palette import Paints, Palette
from gomoku_app.ui.terminal.images import Layers


class _Piece(NamedTuple):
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
    assert palette.images
    height = palette.images.character.height
    placed = tuple((floor(-down * height), _alone(look)) for down, look in looks)
    piece = _Piece(placed, span, cell, palette.paints, y, is_edge)
    text = palette.images.stand_in(piece, len(span))
    return Strip([Segment(text, Style.parse(f"on {palette.wood}"))], len(span))


def _alone(look: Look) -> Look:
    """In pixels the cursor and the last move keep to their own cells."""
    cursor, last = (HERE if mark == HERE else None for mark in (look.cursor, look.last))
    return look._replace(cursor=cursor, last=last)
