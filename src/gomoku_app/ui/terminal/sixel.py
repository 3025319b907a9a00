"""Sixel graphics: an image is sent again each time that it is drawn, so it is kept short."""

import re
from collections.abc import Callable

from gomoku_app.ui.terminal.images import Layers

_COLOURS = 16  # All that a VT340 has, or xterm when it plays one.
_BAND = 6  # A character of data is a column of six pixels, of one colour.
_REPEATS = re.compile(rb"(.)\1{3,}")


class Sixel:
    def __init__(self) -> None:
        self._encoded: dict[tuple[int, range], str] = {}

    def show(self, number: int, paint: Callable[[], Layers], width: int, cells: range) -> str:
        if (number, cells) not in self._encoded:
            layers = paint()
            across, down = layers.ground.width // width, layers.ground.height
            box = (cells.start * across, 0, cells.stop * across, down)
            image = encode(Layers(*(layer.crop(box) for layer in layers)))
            # The old text is erased first. Terminals differ on where an image leaves the cursor.
            self._encoded[number, cells] = f"\x1b[{len(cells)}X\x1b7{image}\x1b8\x1b[{len(cells)}C"
        return self._encoded[number, cells]

    def forget(self) -> str:
        return ""


def encode(layers: Layers) -> str:
    pixels, palette = _indexed(layers)
    width, height = layers.ground.size
    registers = {index: register for register, index in enumerate(sorted(set(pixels)))}
    colours = "".join(
        f"#{register};2;" + ";".join(str(round(c / 2.55)) for c in palette[3 * i : 3 * i + 3])
        for i, register in registers.items()
    )
    step = _BAND * width
    bands = (_band(pixels[at : at + step], width, registers) for at in range(0, len(pixels), step))
    # With the second parameter 1, the last band leaves the next line's pixels alone.
    return f'\x1bP0;1q"1;1;{width};{height}{colours}{"-".join(bands)}\x1b\\'


def _indexed(layers: Layers) -> tuple[bytes, list[int]]:
    """The ground keeps its colours, or seams would show. The marks share the other registers."""
    ground, palette = layers.ground, layers.ground.getpalette() or []
    marked = layers.marks.getchannel("A").point([0] * 12 + [255] * 244)
    if marked.getbbox():
        flat, first = layers.flattened(), len(palette) // 3
        # The ground is hidden under one of the marks' colours, or it would draw many to itself.
        y, x = divmod(marked.tobytes().index(255), flat.width)
        filler = flat.crop((x, y, x + 1, y + 1)).resize(flat.size)
        filler.paste(flat, mask=marked)
        marks = filler.quantize(_COLOURS - len(set(ground.tobytes())), method=1, kmeans=2)
        ground = ground.copy()
        ground.paste(marks.point(lambda index: min(255, index + first)), None, marked)
        palette += marks.getpalette() or []
    return ground.tobytes(), palette


def _band(pixels: bytes, width: int, registers: dict[int, int]) -> str:
    passes, blank = [], int.from_bytes(b"?" * width)
    for index in sorted(set(pixels)):
        bits = pixels.translate(bytes(index) + b"\1" + bytes(255 - index))
        rows = (int.from_bytes(bits[at : at + width]) for at in range(0, len(bits), width))
        data = (blank + sum(row << bit for bit, row in enumerate(rows))).to_bytes(width)
        data = _REPEATS.sub(lambda run: b"!%d%b" % (len(run[0]), run[1]), data.rstrip(b"?"))
        passes.append(f"#{registers[index]}{data.decode()}")
    return "$".join(passes)
