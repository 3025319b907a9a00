"""One point of the board as characters, at each size that it comes in."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing import blocks
from gomoku_app.ui.board.drawing.look import FORBIDDEN, Glow, Look, Marks
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.glyphs import as_ascii


class Cell(NamedTuple):
    width: int
    height: int
    squares: bool = False  # X and O between the lines, instead of stones on them.

    @property
    def middle(self) -> tuple[int, int]:
        """The column and row of the character on which the point's label is centred."""
        return (self.width - 1) // 2, (self.height - 1 - self.squares) // 2


class Dot(NamedTuple):
    """One character."""

    glyph: str
    colour: str
    ground: str
    bold: bool = False
    underline: bool = False


Dots = list[list[Dot]]

_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")


@lru_cache(maxsize=2048)
def draw(look: Look, cell: Cell, palette: Palette) -> tuple[Strip, ...]:
    """A 2x1 cell comes three wide: only a point at the left edge shows the first column."""
    return tuple(_strip(line, palette) for line in _dots(look, cell, palette))


@lru_cache(maxsize=64)
def row_of_cells(looks: tuple[Look, ...], cell: Cell, palette: Palette) -> tuple[Strip, ...]:
    lines = [list(line) for line in _dots(looks[0], cell, palette)]
    for look in looks[1:]:
        for line, dots in zip(lines, _dots(look, cell, palette), strict=True):
            line += dots[-cell.width :]
    return tuple(_strip(line, palette) for line in lines)


def style_of(dot: Dot, palette: Palette) -> Style:
    """These drawings go past Textual's filters, so they see to NO_COLOR themselves."""
    if palette.colourless:
        return Style(bold=dot.bold or None, reverse=dot.ground != palette.wood or None)
    # With 16 colours, bold black is drawn as grey.
    bold, underline = (dot.bold and dot.colour != "color(0)") or None, dot.underline or None
    return Style(color=dot.colour, bgcolor=dot.ground, bold=bold, underline=underline)


def stone_glyph(colour: Colour, lettered: bool) -> str:
    if lettered:
        return "X" if colour is Colour.BLACK else "O"
    return "●"


@lru_cache(maxsize=256)
def _dots(look: Look, cell: Cell, palette: Palette) -> Dots:
    if cell.height == 1:
        return [_small(look, cell, palette)]
    return _square(look, cell, palette) if cell.squares else _large(look, cell, palette)


def _strip(dots: list[Dot], palette: Palette) -> Strip:
    return Strip(Segment.simplify(_segment(dot, palette) for dot in dots), len(dots))


@lru_cache(maxsize=1024)
def _segment(dot: Dot, palette: Palette) -> Segment:
    return Segment(as_ascii(dot.glyph) if palette.ascii else dot.glyph, style_of(dot, palette))


def _ground(marks: Marks, palette: Palette) -> str:
    if marks.cursor:
        return palette.cursor
    grounds = {Glow.WIN: palette.win, Glow.LIT: palette.lit, Glow.HINT: palette.hint}
    return grounds.get(marks.glow, palette.wood)


def _bracket(marks: Marks, side: int, line: str, palette: Palette) -> Dot:
    """Beside a small stone: `side` is 0 on its left and 1 on its right."""
    ground = _ground(marks, palette)
    if marks.last and marks.glow is not Glow.WIN:
        return Dot("()"[side], palette.last, ground, bold=True)
    if marks.cursor:
        return Dot("[]"[side], palette.black, ground, bold=True)
    return Dot(line, palette.line, ground)


def _small(look: Look, cell: Cell, palette: Palette) -> list[Dot]:
    ground = _ground(look.marks, palette)
    lettered = cell.squares or palette.lettered
    before, after = (" " if lettered or look.side == edge else "─" for edge in (-1, 1))
    right = _bracket(look.marks, 1, after, palette)
    if cell.width == 2 and _urgency(look.next_marks) > _urgency(look.marks):
        right = _bracket(look.next_marks, 0, after, palette)
    if look.stone:
        middle = _one_character_stone(look, look.stone, lettered, palette)
    else:
        spot = "+" if look.star else "·"
        middle = Dot(spot if lettered else _crossing(look), palette.line, ground)
    row = [_bracket(look.marks, 0, before, palette), middle, right]
    _write_label(row, 1, look, palette)
    return row


def _one_character_stone(look: Look, stone: Colour, lettered: bool, palette: Palette) -> Dot:
    glyph = stone_glyph(stone, lettered)
    colour, ground = palette.stone(stone, look.ghost), _ground(look.marks, palette)
    bold = lettered and not look.ghost
    return Dot(glyph.lower() if look.ghost else glyph, colour, ground, bold)


def _urgency(marks: Marks) -> tuple[bool, bool, bool]:
    return marks.cursor, marks.last, marks.glow is not Glow.NONE


def _crossing(look: Look) -> str:
    return "╋" if look.star else _CROSSINGS[look.end + 1][look.side + 1]


def _large(look: Look, cell: Cell, palette: Palette) -> Dots:
    odd = cell.height % 2
    ground = _ground(look.marks, palette) if odd else _ground_showing_last(look.marks, palette)
    blank = Dot(" ", palette.line, ground)
    rows = _box_lines(look, cell, blank) if odd else _thin_lines(look, cell, blank, palette.star)
    column, row = cell.middle
    if look.stone:
        colour = palette.stone(look.stone, look.ghost)
        # With box lines the point is a character, so the stone is an odd number of them wide.
        _stamp(rows, blocks.disc(cell.width - odd, cell.height), colour, ground)
        if look.marks.last and odd:
            rows[row][column] = Dot("●", palette.last, colour)
    _write_label(rows[row], column, look, palette)
    return rows


def _ground_showing_last(marks: Marks, palette: Palette) -> str:
    """For stones with no character at their centre to hold a dot."""
    if marks.last and marks.glow is not Glow.WIN:
        return palette.cursor_on_last if marks.cursor else palette.last_ground
    return _ground(marks, palette)


def _box_lines(look: Look, cell: Cell, blank: Dot) -> Dots:
    column, row = cell.middle

    def glyph(x: int, y: int) -> str:
        if (x, y) == (column, row):
            return "●" if look.star else _crossing(look)
        if y == row and (x - column) * look.side <= 0:
            return "─"
        return "│" if x == column and (y - row) * look.end <= 0 else " "

    return [
        [blank._replace(glyph=glyph(x, y)) for x in range(cell.width)] for y in range(cell.height)
    ]


def _thin_lines(look: Look, cell: Cell, blank: Dot, star: str) -> Dots:
    """The point falls between characters, so lines are drawn along their edges."""
    column, row = cell.middle

    def dot(x: int, y: int) -> Dot:
        across = y == row and (x - column - 0.5) * look.side <= 0
        down = x == column and (y - row - 0.5) * look.end <= 0
        if look.star and x - column in (0, 1) and y - row in (0, 1):
            return blank._replace(glyph="▕▏"[x - column], colour=star, underline=across)
        return blank._replace(glyph="▕" if down else " ", underline=across)

    return [[dot(x, y) for x in range(cell.width)] for y in range(cell.height)]


def _square(look: Look, cell: Cell, palette: Palette) -> Dots:
    """The square, with the line to its right and the line below it."""
    width, height = cell.width - 1, cell.height - 1
    ground = _ground(look.marks, palette)
    rows = [[Dot(" ", palette.line, ground)] * width for _ in range(height)]
    column, row = cell.middle
    if look.stone:
        colour = palette.stone(look.stone, look.ghost)
        if height < 3 or palette.lettered:
            rows[row][column] = _one_character_stone(look, look.stone, True, palette)
        else:
            shape = blocks.cross if look.stone is Colour.BLACK else blocks.nought
            _stamp(rows, shape(width, height), colour, ground)
        if look.marks.last:
            rows[0][-1] = Dot("*" if palette.ascii else "•", palette.last, ground)
    _write_label(rows[row], column, look, palette)
    right, below = look.side != 1, look.end != 1
    corner = " ━┃╋"[2 * right + below]
    line = Dot(" ", palette.line, palette.wood)
    rows = [[*dots, line._replace(glyph="┃" if right else " ")] for dots in rows]
    under = [line._replace(glyph="━" if below else " ")] * width
    return [*rows, [*under, line._replace(glyph=corner)]]


def _stamp(rows: Dots, art: blocks.Art, colour: str, ground: str) -> None:
    for dots, line in zip(rows, art, strict=True):
        for x, block in enumerate(line):
            if block != blocks.BLANK:
                colours = (ground, colour) if block.inverted else (colour, ground)
                dots[x] = Dot(block.glyph, *colours)


def _write_label(dots: list[Dot], column: int, look: Look, palette: Palette) -> None:
    if look.stone:
        colour, ground = palette.stone(look.stone.other), palette.stone(look.stone)
    else:
        ground = _ground(look.marks, palette)
        on_wood = palette.last if look.label == FORBIDDEN else palette.ink
        colour = on_wood if ground == palette.wood else palette.black
    label = "!" if look.label == FORBIDDEN and palette.lettered else look.label  # Not like an X.
    label = label[-(3 if len(dots) > 4 else 2) :]
    for x, glyph in enumerate(label, column - (len(label) == 3)):
        dots[x] = Dot(glyph, colour, ground, bold=True)
