"""A numbered diagram as an image file, in the pixel board's style."""

from collections.abc import Iterator
from io import BytesIO
from xml.sax.saxutils import escape

from PIL import Image
from textual.geometry import Size

from gomoku_app.game import Colour, Point, Rules
from gomoku_app.ui.board.drawing.look import Look, Margin, Picture, Scene, star_points
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.board.pixels.board import paint
from gomoku_app.ui.board.pixels.stones import FLAT, RADIUS, SHADES
from gomoku_app.ui.palette import Paints

_UNIT = 64  # Pixels from one line to the next.
_PAINTS = Paints()


def png(picture: Picture) -> bytes:
    """Return a PNG file of the picture, painted as the pixel board is."""
    rules, scene = picture.position.rules, Scene(picture)
    cell, character = Cell(2, 2), Size(_UNIT // 2, _UNIT // 2)
    lines = 2 * rules.height + 2
    image = Image.new("RGB", ((2 * rules.width + 3) * character.width, lines * character.height))
    for y in range(lines):
        row, half = rules.height - 1 - (y - 1) // 2, (y - 1) % 2
        for column in range(-1, rules.width + 1):
            if (point := Point(column, row)) in rules:
                look = scene.look(point)._replace(lines=())
                look = look._replace(last=look.last if point == picture.last else None)
            else:
                look = _margin(point, rules)
            looks = ((-half * character.height, look),)
            layers = paint(looks, range(2), cell, _PAINTS, y, y == lines - 1, character)
            piece = Image.alpha_composite(layers.ground.convert("RGBA"), layers.marks)
            image.paste(piece, ((column + 1) * _UNIT, y * character.height))
    image.save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def svg(picture: Picture) -> bytes:
    """Return an SVG file of the picture."""
    rules = picture.position.rules
    width, height = rules.width + 1.5, rules.height + 1.25
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.5 {0.5 - rules.height - 0.75}'
            f' {width} {height}" width="{width * 40:g}" height="{height * 40:g}"'
            ' font-family="Helvetica, Arial, sans-serif" font-weight="600" text-anchor="middle">',
            *map(_gradient, Colour),
            f'<rect x="-1.5" y="{-0.25 - rules.height}" width="{width}" height="{height}"'
            f' fill="{_PAINTS.wood}"/>',
            *_grid(rules),
            *_stones(picture),
            "</svg>\n",
        ]
    ).encode()


def _margin(point: Point, rules: Rules) -> Look:
    """Return the look of a place just outside the board, with its ruler's label."""
    if point.row == rules.height and 0 <= point.column < rules.width:
        return Look(label=str(point)[0].upper(), margin=Margin.TOP)
    if point.column < 0 and 0 <= point.row < rules.height:
        return Look(label=str(point.row + 1), margin=Margin.LEFT)
    return Look(margin=Margin.OTHER)


def _gradient(colour: Colour) -> str:
    """Return the SVG gradient that shades one side's stones."""
    near, middle, far, midpoint = SHADES[colour]
    stops = zip((0, round(midpoint / 255, 2), 1), (near, middle, far), strict=True)
    shades = "".join(f'<stop offset="{at}" stop-color="{shade}"/>' for at, shade in stops)
    return f'<radialGradient id="{colour}" cx=".33" cy=".31" r=".7">{shades}</radialGradient>'


def _grid(rules: Rules) -> Iterator[str]:
    """Yield the SVG of the lines, stars and rulers. A point is at its column and minus its row."""
    right, top = rules.width - 1, 1 - rules.height
    lines = [f"M{x} 0V{top}" for x in range(rules.width)]
    lines += [f"M0 {-y}H{right}" for y in range(rules.height)]
    pen = f'fill="none" stroke="{_PAINTS.line}"'
    yield f'<path d="{"".join(lines)}" {pen} stroke-width=".025"/>'
    yield f'<path d="M0 0H{right}V{top}H0Z" {pen} stroke-width=".05"/>'
    for star in sorted(star_points(rules)):
        yield _circle(star.column, -star.row, 0.095, f'fill="{_PAINTS.line}"')
    for column in range(rules.width):
        yield _text(chr(ord("A") + column), column, top - 0.8, 0.36, _PAINTS.ink)
    for row in range(rules.height):
        yield _text(str(row + 1), -0.95, -row, 0.36, _PAINTS.ink)


def _stones(picture: Picture) -> Iterator[str]:
    """Yield the SVG of the stones and their labels."""
    for point in picture.position.rules.points():
        x, y, label = point.column, -point.row, picture.labels.get(point, "")
        ink = _PAINTS.ink
        if stone := picture.position[point]:
            yield _circle(x + 0.03, y + 0.045, RADIUS, 'fill="#241400" opacity=".35"')
            yield _circle(x, y, RADIUS, f'fill="url(#{stone})"')
            ink = _PAINTS.last if point == picture.last else FLAT[stone.other]
        elif label:
            yield _circle(x, y, 0.36, f'fill="{_PAINTS.wood}"')
        if point in picture.lit:
            yield _circle(x, y, RADIUS, f'fill="none" stroke="{_PAINTS.lit}" stroke-width=".075"')
        if label:
            yield _text(label, x, y, 0.38 if len(label) > 2 else 0.48, ink)


def _circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" {style}/>'


def _text(text: str, x: float, y: float, size: float, colour: str) -> str:
    """Return centred SVG text. It is scaled down, since browsers enlarge very small type."""
    place = f'transform="translate({x:g} {y + 0.36 * size:g}) scale({size / 20:g})"'
    return f'<text {place} font-size="20" fill="{colour}">{escape(text)}</text>'
