"""What stands on a point, in pixels: its stone and its marks."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from textual.geometry import Size

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing.look import HERE, Look, Mark
from gomoku_app.ui.board.pixels import CURSOR_REACH
from gomoku_app.ui.palette import Paints

_FINE = 4  # Shapes are drawn this many times as large and then reduced, to smooth their edges.
RADIUS = 0.445  # Like all lengths here, it is a fraction of the distance between two lines.
_ROOM_FOR_CORNERS = 30  # In a cell of fewer pixels, the cursor's corners are lost beside a stone.
SHADES = {  # Three shades from the highlight to the far rim, and where of 255 the second lies.
    Colour.BLACK: ("#787c84", "#26282c", "#050506", 88),
    Colour.WHITE: ("#ffffff", "#efede6", "#b0ada4", 140),
}
FLAT = {Colour.BLACK: "#17181b", Colour.WHITE: "#fbfaf6"}


def line_width(size: Size) -> int:
    """Return the thickness of the grid's lines, in pixels, for cells of this size."""
    return max(1, round(min(size) / 48))


@lru_cache(maxsize=16)
def font(size: float) -> ImageFont.FreeTypeFont:
    """Return Pillow's own font, which is the same everywhere, at a size in pixels."""
    face = ImageFont.load_default(max(1, size))
    assert isinstance(face, ImageFont.FreeTypeFont)
    return face


class _Pen:
    """Draws shapes in one cell, measured from the point where its lines cross."""

    def __init__(self, size: Size) -> None:
        self.image = Image.new("RGBA", (size.width * _FINE, size.height * _FINE))
        self.unit: float = min(size) * _FINE
        self._draw = ImageDraw.Draw(self.image)
        thin = line_width(size)
        self._x, self._y = (((side - thin) // 2 + thin / 2) * _FINE for side in size)

    def move(self, x: float, y: float, scale: float) -> None:
        """Draw around another place from now on, and smaller."""
        self._x, self._y = self.at(x, y)
        self.unit *= scale

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Return the pixel that is so many units right of the centre and below it."""
        return self._x + x * self.unit, self._y + y * self.unit

    def disc(self, radius: float, colour: str, x: float = 0, y: float = 0) -> None:
        self._draw.circle(self.at(x, y), radius * self.unit, colour)

    def ring(self, radius: float, width: float, colour: str) -> None:
        self._draw.circle(self.at(0, 0), radius * self.unit, None, colour, round(width * self.unit))

    def stroke(self, width: float, colour: str, *points: tuple[float, float]) -> None:
        self._draw.line([self.at(*point) for point in points], colour, round(width * self.unit))
        for point in points:
            self.disc(width / 2, colour, *point)

    def cross(self, reach: float, width: float, colour: str) -> None:
        for slope in (-reach, reach):
            self.stroke(width, colour, (-reach, -slope), (reach, slope))

    def polygon(self, colour: str, *radii: float) -> None:
        """Fill a shape whose corners are evenly spaced around the point, the first at the top."""
        turns = (2 * pi * corner / len(radii) for corner in range(len(radii)))
        corners = [self.at(r * sin(a), -r * cos(a)) for r, a in zip(radii, turns, strict=True)]
        self._draw.polygon(corners, colour)

    def text(self, text: str, size: float, colour: str) -> None:
        face, bold = font(size * self.unit), 0.02 * size * self.unit
        self._draw.text(self.at(0, 0.36 * size), text, colour, face, "ms", stroke_width=bold)

    def reduced(self) -> Image.Image:
        return self.image.reduce(_FINE)


@lru_cache(maxsize=256)
def sprite(look: Look, size: Size, squares: bool, paints: Paints) -> Image.Image:
    """Return a transparent image of a cell, with its stone and all its marks."""
    if look.side or look.end:
        return sprite(look._replace(side=0, end=0), size, squares, paints)
    image, pen = Image.new("RGBA", size), _Pen(size)
    if look.stone and look.shown and not squares:
        _shown_stone(pen, look, look.stone, paints)
    elif look.stone:
        stone = _stone(look.stone, size, squares, not look.ghost)
        opacity = 0.45 if look.ghost else 1 - 0.12 * look.landing
        image = stone.copy()
        image.putalpha(stone.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        _stone_marks(pen, look, squares, paints)
    else:
        _point_marks(pen, look, paints)
    if look.cursor == HERE and look.stone and min(size) < _ROOM_FOR_CORNERS and not squares:
        pen.ring(0.49, 0.1, paints.cursor)
    across, down = (side / min(size) for side in size)
    for line in look.lines:
        pen.stroke(0.06 if squares else 0.1, paints.win, *((x * across, y * down) for x, y in line))
    if look.label and look.stone:
        colour = paints.last if look.last == HERE and not look.shown else FLAT[look.stone.other]
        pen.text(look.label, 0.38 if len(look.label) > 2 else 0.5, colour)
        if look.mark:
            pen.move(0.27, -0.27, scale=0.58)
            _sign(pen, look.mark, paints)
    image.alpha_composite(pen.reduced())
    if look.zone is not None:
        tint = Image.new("RGBA", size, "#ffffff55" if look.zone else "#00000038")
        image = Image.alpha_composite(tint, image)
    if look.cursor == HERE:
        _cursor(image, squares, paints.cursor)
    return image


def _cursor(image: Image.Image, squares: bool, colour: str) -> None:
    """Draw the cursor's four corners on a cell's image, on whole pixels."""
    unit = min(image.size)
    inset, arm = round(unit * 0.06 * squares), round(unit * CURSOR_REACH)
    thick = max(2, round(unit * (0.03 if squares else 0.06)))
    corners = Image.new("1", image.size)
    corners.paste(1, (inset, inset, arm, inset + thick))
    corners.paste(1, (inset, inset, inset + thick, arm))
    for turn in (ImageOps.mirror, ImageOps.flip):
        corners.paste(1, mask=turn(corners))
    image.paste(colour, mask=corners)


def _shown_stone(pen: _Pen, look: Look, stone: Colour, paints: Paints) -> None:
    """Draw a stone that has not been played: smaller, flat and with the wood showing through."""
    if look.lit:
        pen.disc(RADIUS + 0.02, paints.lit)
    pen.disc(0.375, f"{FLAT[stone]}{'ff' if look.lit else 'b8'}")


def _stone_marks(pen: _Pen, look: Look, squares: bool, paints: Paints) -> None:
    """Draw the marks on a real stone, except its label."""
    if look.lit:
        pen.ring(RADIUS + 0.01 if look.label or look.mark or squares else 0.29, 0.1, paints.lit)
    if look.mark and not look.label:
        _sign(pen, look.mark, paints)
    elif look.landing:
        pen.ring(0.14 + 0.1 * look.landing, 0.08, paints.last)
    elif squares:
        if look.last == HERE and not look.lines:
            pen.disc(0.045, paints.last)
    elif not look.label and (look.last == HERE or look.won):
        pen.disc(0.15, paints.win if look.won else paints.last)


def _point_marks(pen: _Pen, look: Look, paints: Paints) -> None:
    """Draw the label, mark, threat or star of a point that has no stone."""
    if look.label:
        ground = _colour_of(look.mark, paints) if look.mark else paints.lit if look.lit else None
        pen.disc(0.38, ground or paints.wood)
        size = 0.38 if len(look.label) > 2 else 0.5
        pen.text(look.label, size, _ink_on(ground, paints) if ground else paints.ink)
    elif look.mark:
        _sign(pen, look.mark, paints)
    elif look.threats:
        side = max(look.threats)
        pen.disc(0.32, paints.bad if len(look.threats) > 1 else paints.threat(side))
        pen.stroke(0.085, FLAT[side], (0, -0.15), (0, 0.02))
        pen.disc(0.052, FLAT[side], 0, 0.15)
    elif look.lit:
        pen.ring(0.29, 0.1, paints.lit)
    elif look.star:
        pen.disc(0.095, paints.line)


def _sign(pen: _Pen, mark: Mark, paints: Paints) -> None:
    """Draw a mark in the shape that it has in characters."""
    colour = _colour_of(mark, paints)
    if mark is Mark.FORBIDDEN:
        pen.cross(0.18, 0.1, colour)
        return
    pen.disc(0.34, colour)
    if mark is Mark.BAD:
        pen.text("?", 0.58, "#ffffff")
    else:
        radii = {Mark.GOOD: (0.28, 0.12) * 5, Mark.KEY: (0.24,) * 4, Mark.CHOSEN: (0.25,) * 3}
        pen.polygon(_ink_on(colour, paints), *radii[mark])


def _ink_on(ground: str, paints: Paints) -> str:
    return FLAT[Colour.BLACK if ground == paints.key else Colour.WHITE]


def _colour_of(mark: Mark, paints: Paints) -> str:
    colours = {Mark.GOOD: paints.good, Mark.KEY: paints.key, Mark.CHOSEN: paints.chosen}
    return colours.get(mark, paints.bad)


@lru_cache(maxsize=16)
def _stone(colour: Colour, size: Size, squares: bool, shadow: bool) -> Image.Image:
    """Return an image of a shaded stone, or with `squares` of an X or an O."""
    pen = _Pen(size)
    if not squares:
        pen.disc(RADIUS, "#ffffff", -0.008, -0.008)
    elif colour is Colour.BLACK:
        pen.cross(0.23, 0.13, "#ffffff")
    else:
        pen.ring(0.32, 0.125, "#ffffff")
    shape = pen.image.getchannel("A")
    near, middle, far, midpoint = SHADES[colour]
    # The gradient is dark in the middle of its square, and reaches 180 at the sides.
    reach, (x, y) = round(0.62 * pen.unit), pen.at(-0.15, -0.17)
    light = Image.new("L", shape.size, 255)
    glow = Image.radial_gradient("L").resize((2 * reach, 2 * reach))
    light.paste(glow.point(lambda far: min(255, far * 1.42)), (round(x) - reach, round(y) - reach))
    stone = ImageOps.colorize(light, near, far, middle, midpoint=midpoint)
    stone.putalpha(shape)
    image = Image.new("RGBA", shape.size, "#24140000")
    if shadow:
        fall = (0.012, 0.022) if squares else (0.028, 0.045)
        cast = Image.new("L", shape.size)
        cast.paste(140, (round(fall[0] * pen.unit), round(fall[1] * pen.unit)), shape)
        image.putalpha(cast.filter(ImageFilter.GaussianBlur(fall[0] * pen.unit)))
    return Image.alpha_composite(image, stone).reduce(_FINE)
