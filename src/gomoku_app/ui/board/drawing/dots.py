"""Single characters of a board, and the signs that look the same at every size."""

from typing import NamedTuple

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing.look import Look, Mark
from gomoku_app.ui.palette import Palette

CURSOR_CORNERS = {(-1, -1): "┏", (1, -1): "┓", (-1, 1): "┗", (1, 1): "┛"}
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_SIGNS = {  # Each has a second form for boards whose stones are X and O.
    Mark.GOOD: "★*",
    Mark.BAD: "??",
    Mark.KEY: "◆@",
    Mark.CHOSEN: "▲^",
    Mark.FORBIDDEN: "×!",
}


class Dot(NamedTuple):
    """One character with its colours. A double-width glyph is followed by an empty one."""

    glyph: str
    colour: str
    ground: str
    bold: bool = False


Dots = dict[tuple[int, int], Dot]  # A drawing, by column and line within its point's cell.


def written(text: str, x: int, y: int, like: Dot) -> Dots:
    """Return text as dots from column `x` of line `y`, in the style of `like`."""
    return {(x, y): like._replace(glyph=glyph) for x, glyph in enumerate(text, x)}


def letter_of(stone: Colour) -> str:
    return "X" if stone is Colour.BLACK else "O"


def lettered_stone(look: Look, stone: Colour, palette: Palette, ground: str) -> Dot:
    """Return a stone as X or O. A ghost is a faint small letter."""
    letter = letter_of(stone).lower() if look.ghost else letter_of(stone)
    return Dot(letter, palette.stone(stone, look.ghost), ground, bold=not look.ghost)


def sign_of(look: Look, palette: Palette) -> Dot | None:
    """Return the sign for the point's mark or threat, on its own ground, or None if it has none."""
    if look.mark:
        colour, ground = {
            Mark.GOOD: (palette.black, palette.good),
            Mark.BAD: (palette.white, palette.bad),
            Mark.KEY: (palette.black, palette.key),
            Mark.CHOSEN: (palette.white, palette.chosen),
            Mark.FORBIDDEN: (palette.last, palette.wood),
        }[look.mark]
        return Dot(_SIGNS[look.mark][palette.lettered], colour, ground, bold=True)
    if len(look.threats) > 1:
        return Dot("#" if palette.lettered else "!", palette.white, palette.bad, bold=True)
    for side in look.threats:
        glyph = letter_of(side).lower() if palette.lettered else "!"
        return Dot(glyph, palette.stone(side), palette.threat(side), bold=True)
    return None


def crossing(look: Look, palette: Palette, is_lettered: bool, star: str) -> str:
    """Return the character of an empty point. `star` is the one for a star point."""
    if look.zone is not None and palette.colourless:
        return "*" if look.zone else "-"
    if is_lettered:
        return "+" if look.star else "·"
    return star if look.star else _CROSSINGS[look.end + 1][look.side + 1]


def fitted_label(look: Look, palette: Palette, width: int) -> str:
    """Return the point's label in at most `width` characters."""
    label = look.label
    if look.stone and palette.colourless and len(label) < width:
        return letter_of(look.stone).lower() + label  # Nothing else would say whose stone it is.
    if not look.stone and len(label) > width:  # A score's last digits alone would mislead.
        return "++" if label[0].isdigit() else label[0] + "+"
    return label[-width:]


def ink_on(ground: str, palette: Palette) -> str:
    """Return the colour in which text can be read on one of the palette's grounds."""
    if ground == palette.wood:
        return palette.ink
    dark = (palette.lit_dark, palette.bad, palette.chosen, palette.white_threat)
    return palette.white if ground in dark else palette.black
