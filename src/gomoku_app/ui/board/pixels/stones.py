"""What stands on a point, in pixels: its stone and its marks."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from textual.geometry import Size

from gomoku_app.game import Colour
from gomoku_app.ui.board.drawing.look import FORBIDDEN, HERE, Glow, Look
from gomoku_app.ui.board.pixels import CURSOR_REACH
from gomoku_app.ui.palette import Paints

_FINE = 4  # Shapes are drawn this many times as large and then reduced, to smooth their edges.
RADIUS = 0.445  # Like all lengths here, as a part of the distance between two lines.
_ROOM_FOR_CORNERS = 30  # Pixels. In a smaller cell the cursor is lost beside a stone.
SHADES = {  # From where the light falls to the far rim, and where the middle one lies of 255.
    Colour.BLACK: ("#787c84", "#26282c", "#050506", 88),
    Colour.WHITE: ("#ffffff", "#efede6", "#b0ada4", 140),
}
FLAT = {Colour.BLACK: "#17181b", Colour.WHITE: "#fbfaf6"}


def line_width(size: Size) -> int:
    return max(1, round(min(size) / 48))


@lru_cache(maxsize=16)
def font(size: float) -> ImageFont.FreeTypeFont:
    """Pillow's own, which is the same everywhere."""
    face = ImageFont.load_default(max(1, size))
    assert isinstance(face, ImageFont.FreeTypeFont)
    return face


class _Pen:
    """Draws around the point where a cell's lines cross."""

    def __init__(self, size: Size) -> None:
        self.image = Image.new("RGBA", (size.width * _FINE, size.height * _FINE))
        self.unit = min(size) * _FINE
        self._draw = ImageDraw.Draw(self.image)
        thin = line_width(size)
        self._x, self._y = (((side - thin) // 2 + thin / 2) * _FINE for side in size)

    def at(self, x: float, y: float) -> tuple[float, float]:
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

    def text(self, text: str, size: float, colour: str) -> None:
        face, bold = font(size * self.unit), 0.02 * size * self.unit
        self._draw.text(self.at(0, 0.36 * size), text, colour, face, "ms", stroke_width=bold)

    def reduced(self) -> Image.Image:
        return self.image.reduce(_FINE)


@lru_cache(maxsize=256)
def sprite(look: Look, size: Size, squares: bool, paints: Paints) -> Image.Image:
    if look.side or look.end:
        return sprite(look._replace(side=0, end=0), size, squares, paints)
    image, pen = Image.new("RGBA", size), _Pen(size)
    if look.stone:
        stone = _stone(look.stone, size, squares, not look.ghost)
        opacity = 0.45 if look.ghost else 1 - 0.12 * look.landing
        image = stone.copy()
        image.putalpha(stone.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        _stone_marks(pen, look, look.stone, squares, paints)
    else:
        _point_marks(pen, look, paints)
    if look.cursor == HERE and look.stone and min(size) < _ROOM_FOR_CORNERS and not squares:
        pen.ring(0.49, 0.1, paints.cursor)
    across, down = (side / min(size) for side in size)
    for line in look.lines:
        pen.stroke(0.06 if squares else 0.1, paints.win, *((x * across, y * down) for x, y in line))
    if look.label and look.stone:
        colour = paints.last if look.last == HERE else FLAT[look.stone.other]
        pen.text(look.label, 0.38 if len(look.label) > 2 else 0.5, colour)
    image.alpha_composite(pen.reduced())
    if look.zone is not None:
        tint = Image.new("RGBA", size, "#ffffff55" if look.zone else "#00000038")
        image = Image.alpha_composite(tint, image)
    if look.cursor == HERE:
        _cursor(image, squares, paints.cursor)
    return image


def _cursor(image: Image.Image, squares: bool, colour: str) -> None:
    """Four corners, on whole pixels."""
    unit = min(image.size)
    inset, arm = round(unit * 0.06 * squares), round(unit * CURSOR_REACH)
    thick = max(2, round(unit * (0.03 if squares else 0.06)))
    corners = Image.new("1", image.size)
    corners.paste(1, (inset, inset, arm, inset + thick))
    corners.paste(1, (inset, inset, inset + thick, arm))
    for turn in (ImageOps.mirror, ImageOps.flip):
        corners.paste(1, mask=turn(corners))
    image.paste(colour, mask=corners)


def _stone_marks(pen: _Pen, look: Look, stone: Colour, squares: bool, paints: Paints) -> None:
    glow = {Glow.LIT: paints.lit, Glow.HINT: paints.hint}.get(look.glow)
    if ring := glow or (look.threats and paints.threat(stone)):
        pen.ring(RADIUS + 0.01 if look.label or squares else 0.27, 0.075, ring)
    if look.landing:
        pen.ring(0.14 + 0.1 * look.landing, 0.08, paints.last)
    elif squares:
        if look.last == HERE and not look.lines:
            pen.disc(0.045, paints.last)
    elif not look.label and (look.last == HERE or look.glow is Glow.WIN):
        pen.disc(0.15, paints.win if look.glow is Glow.WIN else paints.last)


def _point_marks(pen: _Pen, look: Look, paints: Paints) -> None:
    glow = {Glow.LIT: paints.lit, Glow.HINT: paints.hint}.get(look.glow)
    if look.label == FORBIDDEN:
        pen.cross(0.18, 0.1, paints.last)
    elif look.label:
        pen.disc(0.36, glow or (paints.threat(min(look.threats)) if look.threats else paints.wood))
        size = 0.38 if len(look.label) > 2 else 0.5
        pen.text(look.label, size, "#ffffff" if glow or look.threats else paints.ink)
    elif glow:
        pen.disc(0.36, f"{glow}55")
        pen.disc(0.22, glow)
    elif look.threats:
        # The side's colour, with the sign in the colour of its stones.
        pen.disc(0.3, paints.threat(max(look.threats)))
        if len(look.threats) > 1:
            pen.ring(0.36, 0.1, paints.threat(min(look.threats)))
        pen.stroke(0.085, FLAT[min(look.threats)], (0, -0.15), (0, 0.02))
        pen.disc(0.052, FLAT[min(look.threats)], 0, 0.15)
    elif look.star:
        pen.disc(0.095, paints.line)


@lru_cache(maxsize=16)
def _stone(colour: Colour, size: Size, squares: bool, shadow: bool) -> Image.Image:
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
