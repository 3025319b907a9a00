"""The board's marks in running text."""

from rich.text import Text

from gomoku_app.game import Colour, Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.ui.board.drawing.cells import stone_glyph, threat_dot
from gomoku_app.ui.palette import Palette


def stone_mark(colour: Colour, rules: Rules, palette: Palette) -> Text:
    """Three cells wide, on a chip of wood: a black stone would vanish on a dark panel."""
    glyph = stone_glyph(colour, is_tic_tac_toe(rules) or palette.lettered)
    style = "bold" if palette.colourless else f"{palette.stone(colour)} on {palette.wood}"
    return Text.assemble((f" {glyph} ", style))


def threat_mark(colour: Colour, palette: Palette) -> Text:
    """Three cells wide: the sign that the board puts where `colour` threatens to play."""
    glyph, ink, ground, _ = threat_dot(frozenset([colour]), palette)
    return Text.assemble((f" {glyph} ", "reverse" if palette.colourless else f"{ink} on {ground}"))
