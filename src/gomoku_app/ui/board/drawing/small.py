"""A point that is one line high, as at 80x24.

A cell is two columns wide, which makes it square: the point itself, and the gap to its right. A
wide stone fills both. A narrow stone shares the gap with its neighbour, for their brackets.
"""

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing.dots import (
    Dot,
    crossing,
    fitted_label,
    ink_on,
    lettered_stone,
    sign_of,
)
from gomoku_app.ui.board.drawing.look import HERE, Look
from gomoku_app.ui.palette import Palette, StoneGlyph

_CIRCLED = {Colour.BLACK: "❶❷❸❹❺❻❼❽❾❿⓫⓬⓭⓮⓯⓰⓱⓲⓳⓴", Colour.WHITE: "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"}
_EMOJI = {Colour.BLACK: "⚫", Colour.WHITE: "⚪"}


def draw(look: Look, right: Look, width: int, is_lettered: bool, palette: Palette) -> list[Dot]:
    """Return the characters of a point's cell. `right` is the look of the next point."""
    if palette.stone_glyph is not StoneGlyph.DOT and width == 2 and not is_lettered:
        return _wide(look, right, palette)
    middle = _narrow(look, min(width, 3), is_lettered, palette)
    if width == 2:
        return [*middle, gap(look, right, is_lettered, palette)][:2]
    if width == 1 or len(middle) == 3:
        return middle
    blank = Dot(" ", palette.line, _ground(look, palette))
    opening, closing = _brackets(look, palette) or (blank, blank)
    return [opening, *middle, closing][:3]


def gap(look: Look, right: Look, is_lettered: bool, palette: Palette) -> Dot:
    """Return the character between two points: a bracket, the edges of their tiles, or the line."""
    has_line = not (is_lettered or look.margin or look.side > 0)
    line = Dot("─" if has_line else " ", _line(look, palette), palette.wood_in(look.zone))
    if palette.stone_glyph is not StoneGlyph.DOT and not is_lettered:
        sign = sign_of(right, palette)
        has_cursor = right.cursor == HERE and (right.stone or sign)  # They hide most of its tile.
        if sign and right.stone and not right.label:
            return sign
        if right.last == HERE and not (right.won or right.shown):
            return Dot("▸", palette.last, palette.cursor if has_cursor else line.ground)
        return Dot("▐", palette.cursor, line.ground) if has_cursor else line
    own, other = _brackets(look, palette), _brackets(right, palette)
    if other and (not own or right.cursor == HERE or (right.last == HERE and look.cursor != HERE)):
        return other[0]
    if own:
        return own[1]
    before, after = _ground(look, palette), _ground(right, palette)
    if palette.lettered or (_tile(look, palette) is None and _tile(right, palette) is None):
        return line
    return Dot("▌", before, after) if _tile(look, palette) else Dot("▐", after, before)


def _wide(look: Look, right: Look, palette: Palette) -> list[Dot]:
    """Draw a point in a terminal whose stones fill both columns."""
    ground, sign = _ground(look, palette), sign_of(look, palette)
    if look.stone and (stone := _wide_stone(look, look.stone, ground, sign, palette)):
        return stone
    if look.cursor == HERE and not (look.label or sign):
        return [Dot(bracket, palette.black, ground, bold=True) for bracket in "[]"]
    if look.stone:
        return _chip(look, look.stone, 2, palette)
    after = Dot(" ", ground, ground) if _tile(look, palette) else gap(look, right, False, palette)
    if look.cursor == HERE:
        after = Dot("]", palette.black, ground, bold=True)
    return [*_narrow(look, 2, False, palette), after][:2]


def _wide_stone(
    look: Look, stone: Colour, ground: str, sign: Dot | None, palette: Palette
) -> list[Dot] | None:
    """Draw a stone two columns wide. Return None if no round character has its label."""
    is_emoji, colour = palette.stone_glyph is StoneGlyph.EMOJI, palette.stone(stone, look.ghost)
    if look.last == HERE and not (look.cursor == HERE or look.won or look.shown or sign):
        ground = palette.lit if look.landing else palette.last_ground
    if look.label:
        if stone is Colour.WHITE and not _tile(look, palette):
            ground = palette.white_shown if look.shown else palette.white
        after = sign or Dot(" ", colour, ground)
        # As in a printed diagram, White's number is in a ring and Black's in a disc. Those above
        # ten are wider, and xterm.js squeezes them.
        numbers = enumerate(_CIRCLED[stone][: 10 if is_emoji else None], 1)
        circled = {str(number): glyph for number, glyph in numbers}.get(look.label)
        return [Dot(circled, palette.black, ground), after] if circled else None
    if sign and look.cursor != HERE:  # The sign itself is in the gap to the left.
        ground = sign.ground
    after = Dot(" ", colour, ground)
    if is_emoji and look.ghost:  # VS Code would turn a white dot grey.
        return [Dot("●" if stone is Colour.BLACK else "○", palette.black, ground), after]
    if is_emoji:
        return [Dot(_EMOJI[stone], palette.black, ground), Dot("", palette.black, ground)]
    return [Dot("⬤", colour, ground), after]


def _chip(look: Look, stone: Colour, width: int, palette: Palette) -> list[Dot]:
    """Draw a stone's label on the stone's colour, at the same width whatever the label."""
    fill = palette.shown_stone(stone) if look.shown else palette.stone(stone)
    like = Dot("", palette.stone(stone.other), fill, bold=True)
    if tile := _tile(look, palette):
        ground = palette.lit_dark if look.lit and stone is Colour.WHITE else tile
        like = Dot("", palette.stone(stone), ground, bold=True)
    label = fitted_label(look, palette, width).ljust(min(2, width))
    return [like._replace(glyph=glyph) for glyph in label]


def _narrow(look: Look, room: int, is_lettered: bool, palette: Palette) -> list[Dot]:
    """Return what stands on the point: one character, or up to `room` with a label or a sign."""
    ground, sign, stone = _ground(look, palette), sign_of(look, palette), look.stone
    if look.label and stone and not look.shown:
        return _chip(look, stone, room, palette)
    if look.label:
        colour = palette.stone(stone) if stone else ink_on(ground, palette)
        if stone is Colour.WHITE and not _tile(look, palette) and not palette.colourless:
            colour, ground = palette.black, palette.white_shown  # White is lost on wood.
        bold = not stone or ground == palette.lit_dark
        dots = [Dot(glyph, colour, ground, bold) for glyph in fitted_label(look, palette, room)]
    elif stone and is_lettered:
        dots = [lettered_stone(look, stone, palette, ground)]
    elif stone:
        dots = [Dot("●", palette.stone(stone, look.ghost), ground)]
    else:
        # A dot on a star point would look like a stone.
        return [
            sign or Dot(crossing(look, palette, is_lettered, "╋"), _line(look, palette), ground)
        ]
    return [*dots, sign] if sign and stone and len(dots) < room else dots


def _brackets(look: Look, palette: Palette) -> tuple[Dot, Dot] | None:
    """Return the brackets around the cursor, the last move or a shown stone, if it is one."""
    ground = _ground(look, palette)
    if look.margin:
        return None
    if look.last == HERE and not look.won and not look.shown:
        pair, colour = "()", ink_on(ground, palette) if ground == palette.lit_dark else palette.last
    elif look.cursor == HERE:
        pair, colour = "[]", palette.black
    elif look.stone and look.shown and len(look.label) == 1 and not palette.colourless:
        pair, colour = "()", palette.stone(look.stone)
    else:
        return None
    bold = not look.shown
    return Dot(pair[0], colour, ground, bold), Dot(pair[1], colour, ground, bold)


def _tile(look: Look, palette: Palette) -> str | None:
    """Return the colour of the square behind a point that stands out, or None for plain wood."""
    if look.margin:
        return None
    if look.cursor == HERE:
        return palette.cursor
    if look.landing:
        return palette.last_ground
    if not look.stone and (sign := sign_of(look, palette)) and sign.ground != palette.wood:
        return sign.ground
    if look.won or not look.lit:
        return palette.win if look.won else None
    is_in_ink = look.label and palette.stone_glyph is not StoneGlyph.DOT  # A circled number is.
    return palette.lit_dark if look.stone is Colour.WHITE and not is_in_ink else palette.lit


def _line(look: Look, palette: Palette) -> str:
    """Return the colour of the grid at a point."""
    is_faint = palette.stone_glyph is StoneGlyph.DOT and not palette.lettered
    return palette.faint_line if is_faint and look.zone is not False else palette.line


def _ground(look: Look, palette: Palette) -> str:
    return _tile(look, palette) or palette.wood_in(look.zone)
