"""One point of the board as characters, at each size that it comes in."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing import blocks
from gomoku_app.ui.board.drawing.look import FORBIDDEN, HERE, Glow, Look, Margin
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.glyphs import as_ascii

_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_CURSOR_CORNERS = {(-1, -1): "┏", (1, -1): "┓", (-1, 1): "┗", (1, 1): "┛"}
_STROKES = {(1, 0): "━", (0, -1): "┃", (1, -1): "╱", (-1, -1): "╲"}
_ON_THE_RIGHT = (1, 0)


class Dot(NamedTuple):
    """One character."""

    glyph: str
    colour: str
    ground: str
    bold: bool = False


@lru_cache(maxsize=4096)
def draw(looks: tuple[tuple[float, Look], ...], span: range, cell: Cell, palette: Palette) -> Strip:
    """One line of a point. Each look comes with how far down its cell the line is."""
    blank = Dot(" ", palette.line, palette.wood)
    if cell.height < 1:
        colours = [_speck(look, palette) for _, look in looks]
        dots = [Dot("▀", colours[0], colours[-1])] * len(span)
    else:
        dots = [blank] * len(span)
        for y, look in looks:  # With tight cells, the ruler's last line and then the top row.
            drawn, line = _Drawing(look, cell, palette).dots, int(min(y, cell.height - 1))
            dots = [drawn.get((x, line), under) for x, under in zip(span, dots, strict=True)]
    return Strip(Segment.simplify(_segment(dot, palette) for dot in dots), len(dots))


def stone_glyph(colour: Colour, lettered: bool) -> str:
    if lettered:
        return "X" if colour is Colour.BLACK else "O"
    return "●"


@lru_cache(maxsize=1024)
def _segment(dot: Dot, palette: Palette) -> Segment:
    """These drawings go past Textual's filters, so they see to ASCII and NO_COLOR themselves."""
    if palette.colourless:
        style = Style(bold=dot.bold or None, reverse=dot.ground != palette.wood or None)
    else:  # With 16 colours, bold black is drawn as grey.
        bold = dot.bold and dot.colour != "color(0)"
        style = Style(color=dot.colour, bgcolor=dot.ground, bold=bold or None)
    return Segment(as_ascii(dot.glyph) if palette.ascii else dot.glyph, style)


def _speck(look: Look, palette: Palette) -> str:
    """Half a character, for a diagram with no more room."""
    return palette.stone(look.stone) if look.stone else palette.wood


@lru_cache(maxsize=256)
class _Drawing:
    """Lines run through the middles of characters, so that they join in any font."""

    def __init__(self, look: Look, cell: Cell, palette: Palette) -> None:
        self.dots: dict[tuple[int, int], Dot] = {}
        if look.zone is not None and not palette.colourless:
            palette = replace(palette, wood=palette.zone if look.zone else palette.barred)
        self._look, self._palette = look, palette
        self._width, self._height = cell.width, int(cell.height)
        self._lettered = cell.squares or palette.lettered
        self._x = (self._width - 1) // 2
        self._y = max(0, self._height - 2) // 2 if cell.squares else self._height // 2
        if look.zone is not None:
            first = int(cell.tight and look.end < 0)  # That line is shared with the letters.
            for y in range(first, self._height):
                self._write(" " * self._width, 0, y, palette.line, palette.wood, bold=False)
        if look.margin:
            self._ruler()
        elif self._height == 1:
            self._small()
        elif cell.squares:
            self._square()
        else:
            self._large()
        if self._height == 1 and self._width == 2:
            self._neighbours_bracket()
        elif self._height > 1 and look.cursor and not cell.squares:
            self._cursor_corners(*look.cursor)

    def _write(self, text: str, x: int, y: int, colour: str, ground: str, bold: bool) -> None:
        self.dots |= {(x, y): Dot(glyph, colour, ground, bold) for x, glyph in enumerate(text, x)}

    def _ruler(self) -> None:
        look, palette = self._look, self._palette
        lit = look.glow is Glow.LIT
        is_left = look.margin is Margin.LEFT or look.label == "<"
        right = self._width - 2 if is_left else 0 if look.label == ">" else self._x
        y = self._y if look.margin is Margin.LEFT else self._height - 1
        colours = (palette.black, palette.cursor) if lit else (palette.ink, palette.wood)
        self._write(look.label, right + 1 - len(look.label), y, *colours, lit)

    def _ground(self, shows_cursor: bool = True) -> str:
        look, palette = self._look, self._palette
        if look.cursor == HERE and shows_cursor:
            return palette.cursor
        if look.landing:
            return palette.last_ground
        grounds = {Glow.WIN: palette.win, Glow.LIT: palette.lit, Glow.HINT: palette.hint}
        return grounds.get(look.glow, palette.wood)

    def _crossing(self) -> Dot:
        look, palette = self._look, self._palette
        if look.threats:
            colour, *others = sorted(look.threats)
            letter = "#" if others else stone_glyph(colour, lettered=True).lower()
            ground = palette.threat(max(look.threats))
            return Dot(letter if palette.lettered else "!", palette.stone(colour), ground, True)
        if look.zone is not None and palette.colourless:
            glyph = "*" if look.zone else "-"
        elif self._lettered:
            glyph = "+" if look.star else "·"
        else:
            star = "╋" if self._height == 1 else "●"  # In small cells a dot would be a stone.
            glyph = star if look.star else _CROSSINGS[look.end + 1][look.side + 1]
        return Dot(glyph, palette.line, self._ground() if self._height == 1 else palette.wood)

    def _letter_or_dot(self, stone: Colour, ground: str) -> Dot:
        glyph, ghost = stone_glyph(stone, self._lettered), self._look.ghost
        colour = self._palette.stone(stone, ghost)
        return Dot(glyph.lower() if ghost else glyph, colour, ground, self._lettered and not ghost)

    def _label(self) -> None:
        look, palette = self._look, self._palette
        if look.stone:
            colour, ground = palette.stone(look.stone.other), palette.stone(look.stone)
            colour = palette.last_ground if look.last == HERE and self._height > 1 else colour
        else:
            ground = self.dots[self._x, self._y].ground
            on_wood = palette.last if look.label == FORBIDDEN else palette.ink
            colour = on_wood if ground == palette.wood else palette.black
        label = "!" if look.label == FORBIDDEN and palette.lettered else look.label  # Unlike an X.
        if look.stone and palette.colourless and label and len(label) < min(3, self._width):
            label = stone_glyph(look.stone, lettered=True).lower() + label  # Or whose is it?
        if not look.stone and len(label) > self._width:  # Its last digits would mislead.
            label = "++" if label[0].isdigit() else label[0] + "+"
        label = label[-min(3, self._width) :]
        self._write(label, self._x - (len(label) == 3), self._y, colour, ground, bold=True)

    @property
    def _has_large_glyph(self) -> bool:
        fits = self._palette.large_glyphs and not self._lettered and self._width > 1
        return bool(fits and self._look.stone and not self._look.label)

    def _small(self) -> None:
        look, palette, x, ground = self._look, self._palette, self._x, self._ground()
        is_last = look.last == HERE and look.glow is not Glow.WIN
        has_brackets = self._width > 2 or not palette.large_glyphs
        for side, bracket, parenthesis in ((-1, "[", "("), (1, "]", ")")):
            dot = Dot(" " if self._lettered or look.side == side else "─", palette.line, ground)
            if is_last and has_brackets:
                dot = Dot(parenthesis, palette.last, ground, bold=True)
            elif look.cursor == HERE and has_brackets:
                dot = Dot(bracket, palette.black, ground, bold=True)
            self.dots[x + side, 0] = dot
        self.dots[x, 0] = self._crossing()
        if look.stone:
            if look.threats and ground == palette.wood:
                ground = palette.threat(look.stone)
            self.dots[x, 0] = stone = self._letter_or_dot(look.stone, ground)
            if self._has_large_glyph:  # It takes the place of the brackets, too.
                ground = palette.last_ground if is_last and look.cursor != HERE else ground
                ground = palette.lit if look.landing else ground
                before = palette.cursor if look.cursor == HERE else palette.wood
                self.dots[x - 1, 0] = Dot(" " if look.side < 0 else "─", palette.line, before)
                self._write("⬤ ", x, 0, stone.colour, ground, bold=False)
        self._label()

    def _neighbours_bracket(self) -> None:
        """The smallest cells have one column between two points, for the marks of both."""
        look, palette = self._look, self._palette
        if palette.large_glyphs or (len(look.label) > 1 and not look.margin):
            return
        is_last = look.last == _ON_THE_RIGHT and not look.lines
        if look.cursor == _ON_THE_RIGHT:
            glyph, colour = ("(", palette.last) if is_last else ("[", palette.black)
            self.dots[1, 0] = Dot(glyph, colour, palette.cursor, bold=True)
        elif is_last and look.cursor != HERE:
            self.dots[1, 0] = Dot("(", palette.last, palette.wood, bold=True)

    def _large(self) -> None:
        look, palette = self._look, self._palette
        for x in range(self._width):
            if (x - self._x) * look.side <= 0:
                self.dots[x, self._y] = Dot("─", palette.line, palette.wood)
        for y in range(self._height):
            if (y - self._y) * look.end <= 0:
                self.dots[self._x, y] = Dot("│", palette.line, palette.wood)
        self.dots[self._x, self._y] = self._crossing()
        glow = {Glow.LIT: palette.lit, Glow.HINT: palette.hint}.get(look.glow)
        disc = blocks.disc(self._width - 1, self._height)
        if look.stone:
            colour = palette.stone(look.stone, look.ghost)
            self._stamp(disc, palette.last_ground if look.landing % 2 else colour, palette.wood)
            threat = palette.threat(look.stone) if look.threats else None
            mark = palette.last if look.last == HERE or look.glow is Glow.WIN else glow or threat
            if mark:
                self.dots[self._x, self._y] = Dot("●", mark, colour)
        elif glow:
            self._stamp(disc, glow, palette.wood)
        elif look.threats:
            _, colour, ground, _ = dot = self._crossing()
            self._write(f" {dot.glyph} ", self._x - 1, self._y, colour, ground, bold=True)
        for line in look.lines:
            self._winning_line(*line)
        self._label()

    def _winning_line(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        way = (end[0] - start[0]) // steps, (end[1] - start[1]) // steps
        each = self._height if way[1] else self._width  # Characters from one stone to the next.
        for step in range(steps * each):
            x = self._x + (start[0] * each + way[0] * step) * self._width // each
            y = self._y + (start[1] * each + way[1] * step) * self._height // each
            under = self.dots.get((x, y), Dot(" ", "", self._palette.wood))
            if (
                step % each and under.glyph in " ─│"
            ):  # The edges of stones have two colours already.
                self.dots[x, y] = Dot(_STROKES[way], self._palette.last, under.ground, bold=True)

    def _cursor_corners(self, right: int, down: int) -> None:
        for (across, up), glyph in _CURSOR_CORNERS.items():
            x = self._x + right * self._width + across * (self._width // 2)
            y = self._y + down * self._height + up * (self._height // 2)
            self.dots[x, y] = Dot(glyph, self._palette.cursor_line, self._palette.wood)

    def _square(self) -> None:
        """The square, with the line to its right and the line below it."""
        look, palette = self._look, self._palette
        width, height = self._width - 1, self._height - 1
        has_corners = look.cursor == HERE and height > 3 and not palette.colourless
        ground = self._ground(shows_cursor=not has_corners)
        self.dots |= dict.fromkeys(product(range(width), range(height)), Dot(" ", ground, ground))
        if look.stone and (height < 3 or palette.lettered):
            self.dots[self._x, self._y] = self._letter_or_dot(look.stone, ground)
        elif look.stone:
            shape = blocks.cross if look.stone is Colour.BLACK else blocks.nought
            self._stamp(shape(width, height), palette.stone(look.stone, look.ghost), ground)
        elif look.threats:
            self.dots[self._x, self._y] = self._crossing()
        if look.last == HERE:
            self.dots[width - 1, 0] = Dot("*" if palette.ascii else "•", palette.last, ground)
        for (across, down), glyph in _CURSOR_CORNERS.items() if has_corners else ():
            corner = (width - 1) * (across > 0), (height - 1) * (down > 0)
            self.dots[corner] = Dot(glyph, palette.cursor_line, ground, bold=True)
        self._label()
        right, below = look.side != 1, look.end != 1
        for y in range(height * right):
            self.dots[width, y] = Dot("┃", palette.line, palette.wood)
        under = " ━"[below] * width + " ╋"[right and below]
        self._write(under, 0, height, palette.line, palette.wood, bold=False)

    def _stamp(self, art: blocks.Art, colour: str, ground: str) -> None:
        for y, line in enumerate(art):
            for x, block in enumerate(line):
                if block != blocks.BLANK:
                    colours = (ground, colour) if block.inverted else (colour, ground)
                    self.dots[x, y] = Dot(block.glyph, *colours)
