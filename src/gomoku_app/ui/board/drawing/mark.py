"""A stone in running text."""

from rich.color import Color
from rich.text import Text

from gomoku_app.game import Colour, Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.ui.board.drawing.cells import stone_glyph
from gomoku_app.ui.palette import Palette


def stone_mark(colour: Colour, rules: Rules, palette: Palette) -> Text:
    """Three cells wide, on a chip of wood: a black stone would vanish on a dark panel."""
    glyph = stone_glyph(colour, is_tic_tac_toe(rules) or palette.lettered)
    # Textual would put a colour of its own in place of one that is given by number.
    stone, wood = (
        Color.parse(c).get_truecolor().hex for c in (palette.stone(colour), palette.wood)
    )
    style = "bold" if palette.colourless else f"{stone} on {wood}"
    if glyph == "●" and palette.large_glyphs:
        return Text.assemble(" ", ("⬤ ", style))
    return Text.assemble((f" {glyph} ", style))
