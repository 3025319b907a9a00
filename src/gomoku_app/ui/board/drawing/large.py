"""A point that is several lines high, with a stone made of block characters."""

from collections.abc import Iterator
from itertools import product

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing import blocks
from gomoku_app.ui.board.drawing.dots import (
    CURSOR_CORNERS,
    Dot,
    Dots,
    crossing,
    fitted_label,
    ink_on,
    lettered_stone,
    sign_of,
    written,
)
from gomoku_app.ui.board.drawing.look import HERE, Look, Offset
from gomoku_app.ui.palette import Palette

_STROKES = {(1, 0): "━", (0, -1): "┃", (1, -1): "╱", (-1, -1): "╲"}


def middle_of(width: int, height: int, squares: bool) -> tuple[int, int]:
    """Return the column and the line, within a cell, of the character at the point's centre."""
    return (width - 1) // 2, max(0, height - 2) // 2 if squares else height // 2


def on_lines(look: Look, width: int, height: int, palette: Palette) -> Dots:
    """Draw a point where two lines cross. They run through the middles of characters, to join."""
    (x, y), wood = middle_of(width, height, False), palette.wood_in(look.zone)
    dots = {
        (column, y): Dot("─", palette.line, wood)
        for column in range(width)
        if (column - x) * look.side <= 0
    }
    dots |= {
        (x, line): Dot("│", palette.line, wood)
        for line in range(height)
        if (line - y) * look.end <= 0
    }
    dots[x, y] = Dot(crossing(look, palette, False, "●"), palette.line, wood)
    if look.stone:
        fill = palette.stone(look.stone, look.ghost)
        fill = palette.shown_stone(look.stone) if look.shown else fill
        fill = palette.last_ground if look.landing % 2 else fill
        dots |= _stamped(blocks.disc(width - 1, height, palette.wedges), fill, wood)
        dots |= _on_stone(look, look.stone, fill, x, y, palette)
    else:
        dots |= _on_empty_point(look, x, y, wood, palette)
    for start, end in look.lines:
        for place, glyph in _winning_line(start, end, width, height):
            under = dots.get(place, Dot(" ", "", wood))
            if under.glyph in " ─│":  # The edge of a stone has used both of its colours already.
                dots[place] = Dot(glyph, palette.last, under.ground, bold=True)
    return dots


def cursor_corners(cursor: Offset, width: int, height: int, palette: Palette) -> Dots:
    """Draw the four corners around the cursor, which may be on this point or beside it."""
    x, y = middle_of(width, height, False)
    x, y = x + cursor[0] * width, y + cursor[1] * height
    return {
        (x + right * (width // 2), y + down * (height // 2)): Dot(
            glyph, palette.cursor_line, palette.wood
        )
        for (right, down), glyph in CURSOR_CORNERS.items()
    }


def in_square(look: Look, width: int, height: int, palette: Palette) -> Dots:
    """Draw a square of tic-tac-toe, with the line to its right and the line below it."""
    (x, y), width, height = middle_of(width, height, True), width - 1, height - 1
    has_corners = look.cursor == HERE and height > 3 and not palette.colourless
    lit = palette.lit_dark if look.stone is Colour.WHITE else palette.lit
    ground = palette.last_ground if look.won else lit if look.lit else palette.wood_in(look.zone)
    ground = palette.last_ground if look.landing else ground
    ground = palette.cursor if look.cursor == HERE and not has_corners else ground
    dots = dict.fromkeys(product(range(width), range(height)), Dot(" ", ground, ground))
    if look.stone and (height < 3 or palette.lettered):
        dots[x, y] = lettered_stone(look, look.stone, palette, ground)
    elif look.stone:
        shape = blocks.cross if look.stone is Colour.BLACK else blocks.nought
        dots |= _stamped(shape(width, height), palette.stone(look.stone, look.ghost), ground)
    if look.stone and look.label:
        like = Dot("", palette.stone(look.stone.other), palette.stone(look.stone), bold=True)
        dots |= _centred(fitted_label(look, palette, 3), x, y, like)
    elif not look.stone:
        dots |= _on_empty_point(look._replace(lit=False), x, y, ground, palette)
    if look.stone and (sign := sign_of(look, palette)):
        dots[0, y] = sign
    if look.last == HERE:
        dots[width - 1, 0] = Dot("*" if palette.ascii else "•", palette.last, ground)
    for (right, down), glyph in CURSOR_CORNERS.items() if has_corners else ():
        corner = (width - 1) * (right > 0), (height - 1) * (down > 0)
        dots[corner] = Dot(glyph, palette.cursor_line, ground, bold=True)
    has_right, has_below, bar = look.side != 1, look.end != 1, Dot("┃", palette.line, palette.wood)
    dots |= {(width, line): bar for line in range(height * has_right)}
    return dots | written(" ━"[has_below] * width + " ╋"[has_right and has_below], 0, height, bar)


def _on_stone(look: Look, stone: Colour, fill: str, x: int, y: int, palette: Palette) -> Dots:
    """Draw a stone's number and marks, in the three characters across its middle."""
    ink = Dot("", palette.stone(stone.other), fill, bold=True)
    is_last, sign = look.last == HERE and not look.shown, sign_of(look, palette)
    lit = palette.lit_dark if stone is Colour.WHITE else palette.lit
    if look.label:
        label = fitted_label(look, palette, 3)
        if look.lit or look.won:
            ink = ink._replace(colour=ink_on(lit, palette), ground=lit)
        elif is_last:
            ink = ink._replace(colour=palette.last_ground)
        dots = _centred(label, x, y, ink)
        return dots | ({(x - 1, y): sign} if sign and len(label) < 3 else {})
    if sign:
        return {(x, y): sign}
    if is_last or look.won:
        return {(x, y): Dot("●", palette.last, palette.lit if look.lit and not look.won else fill)}
    return {(x, y): Dot("■", lit, fill)} if look.lit else {}


def _on_empty_point(look: Look, x: int, y: int, wood: str, palette: Palette) -> Dots:
    """Draw the label or the sign of a point that has no stone, on a chip three characters wide."""
    sign = sign_of(look, palette)
    ground = sign.ground if sign else palette.lit if look.lit else palette.wood
    ground = wood if ground == palette.wood else ground
    like = Dot(" ", palette.ink if ground == wood else ink_on(ground, palette), ground, bold=True)
    chip = _centred("   ", x, y, like) if ground != wood else {}
    if look.label:
        return chip | _centred(fitted_label(look, palette, 3), x, y, like)
    if sign:
        return chip | {(x, y): sign._replace(ground=ground)}
    return chip | {(x, y): like._replace(glyph="□")} if look.lit else {}


def _centred(text: str, x: int, y: int, like: Dot) -> Dots:
    return written(text, x - (len(text) == 3), y, like)


def _stamped(art: blocks.Art, colour: str, ground: str) -> Dots:
    """Return a shape as dots in one colour, from the top left corner of its cell."""
    return {
        (x, y): Dot(block.glyph, *((ground, colour) if block.inverted else (colour, ground)))
        for y, line in enumerate(art)
        for x, block in enumerate(line)
        if block != blocks.BLANK
    }


def _winning_line(
    start: Offset, end: Offset, width: int, height: int
) -> Iterator[tuple[Offset, str]]:
    """Yield the place and the glyph of each character that joins the stones of a winning line."""
    x, y = middle_of(width, height, False)
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    way = (end[0] - start[0]) // steps, (end[1] - start[1]) // steps
    each = height if way[1] else width  # The characters from one stone to the next.
    for step in range(steps * each):
        if step % each:
            right, down = start[0] * each + way[0] * step, start[1] * each + way[1] * step
            yield (x + right * width // each, y + down * height // each), _STROKES[way]
