"""The wood, its lines and its rulers, in pixels."""

from functools import cache
from math import ceil, sin

from PIL import Image, ImageColor, ImageDraw
from textual.geometry import Size

from gomoku_app.ui.board.drawing.look import Look, Margin
from gomoku_app.ui.board.drawing.view import Cell
from gomoku_app.ui.board.pixels.stones import font, line_width, sprite
from gomoku_app.ui.palette import Paints
from gomoku_app.ui.terminal.images import Layers

_GRAIN = (1.012, 1, 0.986, 0.968)  # Each tone's brightness.
_EDGE = (1.08, 0.8, 0.66)
_LINE = len(_GRAIN) + len(_EDGE)  # Its place among the colours.


def paint(
    looks: tuple[tuple[int, Look], ...],
    span: range,
    cell: Cell,
    paints: Paints,
    y: int,
    is_edge: bool,
    character: Size,
) -> Layers:
    """Paint one piece of the board: the columns `span` of line `y`.

    Each look comes with the pixel at which its cell begins. `is_edge` adds the board's front edge.
    """
    width, height = len(span) * character.width, character.height
    tones = [_tone((y * height + down) * 20 / height) for down in range(height)]
    if is_edge:  # The front of the board, which shows its thickness.
        front = [len(_GRAIN), *[len(_GRAIN) + 1] * (height // 4), *[_LINE - 1] * (height // 10)]
        tones[-len(front) :] = front
    wood = Image.frombytes("P", (width, height), b"".join(bytes([tone]) * width for tone in tones))
    wood.putpalette(_colours(paints))
    marks = Image.new("RGBA", wood.size)
    size = Size(cell.width * character.width, ceil(cell.height * height))
    for top, look in looks:
        if look.margin and look.label:
            _ruler(marks, look, top, size, character, paints)
        elif not look.margin:
            _lines(ImageDraw.Draw(wood), look, top, size, cell.squares)
            marks.alpha_composite(sprite(look, size, cell.squares, paints), (0, top))
    return Layers(wood, marks, shades=11 if min(size) > 48 else 8)


def _tone(y: float) -> int:
    """Return which tone of the wood's grain a row of pixels has.

    The grain runs straight across, since Sixel sends a row of one colour almost for nothing.
    """
    rings = sin(y * 0.83 + 2.6 * sin(y * 0.117) + 1.7 * sin(y * 0.29))
    shade = 0.5 * rings + 0.45 * sin(y * 0.047 + 1) + 0.3 * sin(y * 2.1) + 0.25 * sin(y * 0.19)
    return sum(shade > step for step in (-0.5, 0.2, 0.8))


@cache
def _colours(paints: Paints) -> bytes:
    """Return the palette of the wood's tones and the lines. Darker wood is also redder."""
    wood = ImageColor.getrgb(paints.wood)
    tones = (
        min(255, round(part * light**power))
        for light in _GRAIN + _EDGE
        for part, power in zip(wood, (1, 1.25, 1.7), strict=True)
    )
    return bytes([*tones, *ImageColor.getrgb(paints.line)])


def _lines(pen: ImageDraw.ImageDraw, look: Look, top: int, size: Size, squares: bool) -> None:
    """Draw the grid's lines through one cell, whose top is at pixel `top`."""

    def fill(left: int, upper: int, right: int, lower: int) -> None:
        pen.rectangle((left, top + upper, right - 1, top + lower - 1), _LINE)

    (width, height), thin = size, line_width(size)
    if squares:  # Half of each line belongs to the square on its other side.
        half = max(1, min(size) // 60)
        sides = ((0, 0, half, height), (width - half, 0, width, height))
        ends = ((0, 0, width, half), (0, height - half, width, height))
        for edge, boxes in ((look.side, sides), (look.end, ends)):
            for outer, box in zip((-1, 1), boxes, strict=True):
                if edge != outer:
                    fill(*box)
        return
    # The border is thicker, outwards.
    x, y, bold = (width - thin) // 2, (height - thin) // 2, thin * (min(size) >= 24)
    left, right = x - bold * (look.side < 0), x + thin + bold * (look.side > 0)
    upper, lower = y - bold * (look.end < 0), y + thin + bold * (look.end > 0)
    fill(left * (look.side < 0), upper, right if look.side > 0 else width, lower)
    fill(left, upper * (look.end < 0), right, lower if look.end > 0 else height)


def _ruler(
    marks: Image.Image, look: Look, top: int, size: Size, character: Size, paints: Paints
) -> None:
    """Draw a column's letter or a row's number."""
    height = character.height
    if look.margin is Margin.LEFT:
        x, y = marks.width - 1.3 * character.width, top + size.height / 2
    else:
        x, y = marks.width / 2, 0.6 * height - (top + size.height < height) * height
    face = font(0.68 * height)
    ImageDraw.Draw(marks).text((x, y + face.size * 0.36), look.label, paints.ink, face, "ms")
