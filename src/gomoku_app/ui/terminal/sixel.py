"""Sixel graphics: an image is sent again each time that it is drawn, so it is kept short."""

from collections.abc import Callable
from functools import lru_cache

from gomoku_app.ui.terminal.images import Layers

_COLOURS = 16  # All that a VT340 has, or xterm when it plays one.
_BAND = 6  # A character of data is a column of six pixels, of one colour.
_NOTHING = b"\0"


class Sixel:
    def __init__(self) -> None:
        self._encoded: dict[tuple[int, range], str] = {}

    def show(self, number: int, paint: Callable[[], Layers], width: int, cells: range) -> str:
        if (number, cells) not in self._encoded:
            layers = paint()
            across, down = layers.ground.width // width, layers.ground.height
            box = (cells.start * across, 0, cells.stop * across, down)
            image = encode(Layers(layers.ground.crop(box), layers.marks.crop(box), layers.shades))
            # The old text is erased first. Terminals differ on where an image leaves the cursor.
            self._encoded[number, cells] = f"\x1b[{len(cells)}X\x1b7{image}\x1b8\x1b[{len(cells)}C"
        return self._encoded[number, cells]

    def forget(self) -> str:
        return ""


def encode(layers: Layers) -> str:
    """Return the escape sequence that draws the image at the cursor."""
    image = layers.indexed(min(layers.shades, _COLOURS - len(set(layers.ground.tobytes()))))
    pixels, palette, (width, height) = image.tobytes(), image.getpalette() or [], image.size
    registers = {index: register for register, index in enumerate(sorted(set(pixels)))}
    colours = "".join(
        f"#{register};2;" + ";".join(str(round(c / 2.55)) for c in palette[3 * i : 3 * i + 3])
        for i, register in registers.items()
    )
    step = _BAND * width
    bands = (_band(pixels[at : at + step], width, registers) for at in range(0, len(pixels), step))
    # With the second parameter 1, the last band leaves the next line's pixels alone.
    return f'\x1bP0;1q"1;1;{width};{height}{colours}{"-".join(bands)}\x1b\\'


def _band(pixels: bytes, width: int, registers: dict[int, int]) -> str:
    """Encode six rows of pixels, in one pass for each colour.

    The commonest colour goes first. A pass may cover what a later pass paints, which makes its runs
    longer.
    """
    passes, unpainted = [], b"\x3f" * width
    for index in sorted(set(pixels), key=pixels.count, reverse=True):
        bits = pixels.translate(bytes(index) + b"\1" + bytes(255 - index))
        rows = [int.from_bytes(bits[at : at + width]) for at in range(0, len(bits), width)]
        own = sum(row << bit for bit, row in enumerate(rows))
        passes.append(
            f"#{registers[index]}{_runs(own.to_bytes(width).rstrip(_NOTHING), unpainted)}"
        )
        unpainted = (int.from_bytes(unpainted) - own).to_bytes(width)
    return "$".join(passes)


@lru_cache(maxsize=512)
def _runs(needed: bytes, allowed: bytes) -> str:
    """Run-length encode one pass, which must paint `needed` and may also paint `allowed`.

    Each byte is a column of six pixels. A run goes on while one set of pixels suits all its
    columns.
    """
    runs, length, must, may = [], 0, 0, 0x3F
    for need, allow in zip(needed, allowed, strict=False):
        if (must | need) & ~(may & allow):
            runs.append((length, chr(0x3F + must)))
            length, must, may = 0, 0, 0x3F
        length, must, may = length + 1, must | need, may & allow
    runs.append((length, chr(0x3F + must)))
    return "".join(f"!{length}{data}" if length > 3 else data * length for length, data in runs)
