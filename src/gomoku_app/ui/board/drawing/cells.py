"""One line of one point of the board, as characters, at any size."""

from functools import lru_cache
from itertools import product

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from gomoku_app.ui.board.drawing import large, small
from gomoku_app.ui.board.drawing.dots import Dot, Dots, written
from gomoku_app.ui.board.drawing.look import Look, Margin
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.glyphs import as_ascii

NO_NEIGHBOUR = Look(margin=Margin.OTHER)


@lru_cache(maxsize=4096)
def draw(
    looks: tuple[tuple[float, Look], ...],
    span: range,
    cell: Cell,
    palette: Palette,
    right: Look = NO_NEIGHBOUR,
) -> Strip:
    """Return the columns `span` of one line of a cell.

    Each look comes with how far down its own cell the line is. There are two where two rows share
    a line. `right` is the look of the next point, which matters only in the smallest cells.
    """
    if cell.height < 1:  # A diagram with little room gives each point half a character.
        colours = [palette.stone(look.stone) if look.stone else palette.wood for _, look in looks]
        dots = [Dot("▀", colours[0], colours[-1])] * len(span)
    else:
        dots = [Dot(" ", palette.line, palette.wood)] * len(span)
        for y, look in looks:
            drawn, line = _drawing(look, right, cell, palette), int(min(y, cell.height - 1))
            dots = [drawn.get((x, line), under) for x, under in zip(span, dots, strict=True)]
    return Strip(Segment.simplify(_segment(dot, palette) for dot in dots), len(dots))


@lru_cache(maxsize=256)
def _drawing(look: Look, right: Look, cell: Cell, palette: Palette) -> Dots:
    """Draw a whole cell. A character that is left out is plain wood."""
    width, height, is_lettered = cell.width, int(cell.height), cell.squares or palette.lettered
    dots: Dots = {}
    if look.zone is not None:
        first = int(cell.tight and look.end < 0)  # That line is shared with the ruler's letters.
        tint = Dot(" ", palette.line, palette.wood_in(look.zone))
        dots = dict.fromkeys(product(range(width), range(first, height)), tint)
    if look.margin:
        dots |= _ruler(look, cell, palette)
        if (width, height) == (2, 1) and not right.margin:
            dots[1, 0] = small.gap(look, right, is_lettered, palette)
    elif height == 1:
        line = small.draw(look, right, width, is_lettered, palette)
        dots |= {(x, 0): dot for x, dot in enumerate(line)}
    else:
        dots |= (large.in_square if cell.squares else large.on_lines)(look, width, height, palette)
    if height > 1 and look.cursor and not cell.squares:
        dots |= large.cursor_corners(look.cursor, width, height, palette)
    return dots


def _ruler(look: Look, cell: Cell, palette: Palette) -> Dots:
    """Draw a column's letter, a row's number, or an arrow that shows where the board goes on."""
    x, y = large.middle_of(cell.width, int(cell.height), cell.squares)
    is_left = look.margin is Margin.LEFT or look.label == "<"
    last_column = cell.width - 2 if is_left else 0 if look.label == ">" else x
    line = y if look.margin is Margin.LEFT else int(cell.height) - 1
    colours = (palette.black, palette.cursor) if look.lit else (palette.ink, palette.wood)
    return written(look.label, last_column + 1 - len(look.label), line, Dot("", *colours, look.lit))


@lru_cache(maxsize=1024)
def _segment(dot: Dot, palette: Palette) -> Segment:
    """Turn a dot into a Rich segment. A board bypasses the filters for ASCII and NO_COLOR."""
    if palette.colourless:
        style = Style(bold=dot.bold or None, reverse=dot.ground != palette.wood or None)
    else:  # With 16 colours, bold black is drawn as grey.
        bold = dot.bold and dot.colour != "color(0)"
        style = Style(color=dot.colour, bgcolor=dot.ground, bold=bold or None)
    return Segment(as_ascii(dot.glyph) if palette.ascii else dot.glyph, style)
