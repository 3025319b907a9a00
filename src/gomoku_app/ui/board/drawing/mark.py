"""Samples of stones and marks, for use in running text."""

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from gomoku_app.game import Colour, Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.ui.board.drawing import cells
from gomoku_app.ui.board.drawing.large import middle_of
from gomoku_app.ui.board.drawing.look import Look
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.board.pixels import pieces
from gomoku_app.ui.palette import Palette, StoneGlyph


def stone_mark(colour: Colour, rules: Rules, palette: Palette) -> Text:
    """Return a stone on a chip of wood, three columns wide. Bare, a black one would vanish."""
    cell = Cell(2, 1, is_tic_tac_toe(rules))
    return _as_text(_one_line(Look(colour), cell, palette), palette)


def sample(look: Look, cell: Cell, palette: Palette) -> Text:
    """Return a point, three columns wide, with its marks as a board of such cells draws them."""
    if palette.images:
        strip = pieces.draw(((0, look),), range(3), Cell(3, 1, cell.squares), palette, 0, False)
    elif cell.height == 1 or cell.squares:
        strip = _one_line(look, cell._replace(width=min(3, cell.width), height=1), palette)
    else:
        x, y = middle_of(cell.width, int(cell.height), False)
        strip = cells.draw(((y, look),), range(x - 1, x + 2), cell, palette)
    return _as_text(strip, palette)


def _one_line(look: Look, cell: Cell, palette: Palette) -> Strip:
    """Draw a point of a board that has one line to a row, with no grid beside it."""
    look = look._replace(side=1)
    point = cells.draw(((0, look),), range(cell.width), cell, palette)
    if cell.width == 3:
        return point
    before = cells.draw(((0, cells.NO_NEIGHBOUR),), range(1, 2), cell, palette, look)
    if palette.stone_glyph is not StoneGlyph.DOT and not cell.squares and before.text == " ":
        before = Strip.blank(1, Style())  # Without it, a wide stone is centred on its chip.
    return Strip.join([before, point])


def _as_text(strip: Strip, palette: Palette) -> Text:
    """Convert a strip to text. Its colours are made RGB, or Textual would substitute its own."""

    def exact(colour: Color | None) -> Color | None:
        return colour and Color.from_triplet(colour.get_truecolor())

    text = Text()
    for glyphs, style, _ in strip:
        if style and not palette.colourless:
            style += Style.from_color(exact(style.color), exact(style.bgcolor))
        text.append(glyphs, style or "")
    return text
