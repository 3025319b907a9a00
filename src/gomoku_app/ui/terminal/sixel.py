"""Sixel graphics: an image is sent again each time that it is drawn, so it is kept short."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from gomoku_app.ui.terminal.images import Layers, Part

_FEWEST_COLOURS = 16  # A VT340 has only these, and so does xterm when it plays one.
_BAND = 6  # A character of data is a column of six pixels, of one colour.

_Pass = tuple[str, str, int]  # A colour, the data that paints it, and how far that data reaches.


class _Tile(NamedTuple):
    """A part of an image, encoded so that it can be joined to the parts beside it."""

    cells: int
    width: int
    height: int
    colours: frozenset[str]
    bands: list[list[_Pass]]


class Sixel:
    """An encoder that sends neighbouring parts as one image, as far as the colours allow."""

    def __init__(self) -> None:
        self.colours = _FEWEST_COLOURS  # How many the terminal allows in one image.
        self._tiles: dict[tuple[int, range], _Tile] = {}

    def show(self, parts: Sequence[Part]) -> str:
        output = []
        for tiles in self._groups(parts):
            cells = sum(tile.cells for tile in tiles)
            # The old text is erased first. Terminals differ on where an image leaves the cursor.
            output.append(f"\x1b[{cells}X\x1b7{_joined(tiles)}\x1b8\x1b[{cells}C")
        return "".join(output)

    def forget(self) -> str:
        return ""

    def _groups(self, parts: Sequence[Part]) -> Iterator[list[_Tile]]:
        """Yield the parts' tiles in runs, each with no more colours than one image can have."""
        group: list[_Tile] = []
        colours = frozenset[str]()
        for part in parts:
            if (tile := self._tiles.get((part.number, part.cells))) is None:
                tile = self._tiles[part.number, part.cells] = _tile(part)
            if group and len(colours | tile.colours) > self.colours:
                yield group
                group, colours = [], frozenset()
            group.append(tile)
            colours |= tile.colours
        yield group


def _tile(part: Part) -> _Tile:
    """Paint a part, and encode it in few enough colours for any terminal."""
    ground, marks, shades = part.paint()
    across = ground.width // part.width
    box = (part.cells.start * across, 0, part.cells.stop * across, ground.height)
    layers = Layers(ground.crop(box), marks.crop(box), shades)
    image = layers.indexed(min(shades, _FEWEST_COLOURS - len(set(layers.ground.tobytes()))))
    pixels, palette, (width, height) = image.tobytes(), image.getpalette() or [], image.size
    colours = {
        index: ";".join(str(round(value / 2.55)) for value in palette[3 * index : 3 * index + 3])
        for index in set(pixels)
    }
    step = _BAND * width
    bands = [_band(pixels[at : at + step], width, colours) for at in range(0, len(pixels), step)]
    return _Tile(len(part.cells), width, height, frozenset(colours.values()), bands)


def _joined(tiles: list[_Tile]) -> str:
    """Return the escape sequence that draws tiles side by side, as one image, at the cursor."""
    colours = sorted(frozenset[str]().union(*(tile.colours for tile in tiles)))
    registers = {colour: register for register, colour in enumerate(colours)}
    bands = []
    for band in zip(*(tile.bands for tile in tiles), strict=True):
        sweeps = []
        for passes in zip_longest(*band):  # Each tile's first pass, then each one's second.
            sweep, skipped, selected = "", 0, None
            for tile, each in zip(tiles, passes, strict=True):
                if each:
                    colour, data, reach = each
                    select = "" if colour == selected else f"#{registers[colour]}"
                    sweep += select + _repeated("?", skipped) + data
                    skipped, selected = -reach, colour
                skipped += tile.width
            sweeps.append(sweep)
        bands.append("$".join(sweeps))
    size = f'"1;1;{sum(tile.width for tile in tiles)};{tiles[0].height}'
    palette = "".join(f"#{register};2;{colour}" for colour, register in registers.items())
    # With the second parameter 1, the last band leaves the next line's pixels alone.
    return f"\x1bP0;1q{size}{palette}{'-'.join(bands)}\x1b\\"


def _band(pixels: bytes, width: int, colours: dict[int, str]) -> list[_Pass]:
    """Encode six rows of pixels, in one pass for each colour.

    The commonest colour goes first. A pass may cover what a later pass paints, which makes its
    runs longer.
    """
    passes, unpainted = [], b"\x3f" * width
    for index in sorted(set(pixels), key=pixels.count, reverse=True):
        bits = pixels.translate(bytes(index) + b"\1" + bytes(255 - index))
        rows = [int.from_bytes(bits[at : at + width]) for at in range(0, len(bits), width)]
        own = sum(row << bit for bit, row in enumerate(rows))
        needed = own.to_bytes(width).rstrip(b"\0")
        passes.append((colours[index], _runs(needed, unpainted), len(needed)))
        unpainted = (int.from_bytes(unpainted) - own).to_bytes(width)
    return passes


def _repeated(data: str, count: int) -> str:
    return f"!{count}{data}" if count > 3 else data * count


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
    return "".join(_repeated(data, length) for length, data in runs)
