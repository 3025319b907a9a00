"""Images among the text.

An image is one line high, and passes through Textual as ordinary characters, one for each cell. So
it can be cut by a dialog, tinted or cached like any text. Only on the way out to the terminal do
those characters become Kitty or Sixel graphics.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Protocol

from rich.cells import cell_len
from textual.geometry import Size

if TYPE_CHECKING:
    from PIL.Image import Image

# Unicode assigns nothing in planes 4 to 13. Each image has a run of them.
_FIRST, _END, _RUN = 0x40000, 0xE0000, 32
_STAND_INS = f"{chr(_FIRST)}-{chr(_END - 1)}"
_OUTPUT = re.compile(
    r"\x1b\[(?P<row>\d+);(?P<column>\d+)H|\x1b\[[\d;]*m|\x1b\][^\x1b]*\x1b\\|[\x1b\n]"
    rf"|(?P<images>[{_STAND_INS}]+)|(?P<text>[^\x1b\n{_STAND_INS}]+)"
)
# An image has no use for a style, and without them a line of points is one run of placeholders.
_STYLES_BETWEEN_IMAGES = re.compile(rf"(?<=[{_STAND_INS}])(\x1b\[[\d;]*m)+(?=[{_STAND_INS}])")
_ROOM = (_END - _FIRST) // _RUN
ENOUGH = _ROOM // 3
_MAXIMUM_COVERAGE = 1  # This way of choosing colours, in Pillow, keeps a small bright mark.


class Layers(NamedTuple):
    """An image in two layers, so that its colours can be reduced without changing the ground."""

    ground: "Image"  # It has a palette, whose colours are kept exactly or seams would show.
    marks: "Image"  # This is in RGBA.
    shades: int  # How many colours to spend on the marks.

    def indexed(self, shades: int) -> "Image":
        """Flatten the layers into a palette image, with the ground's colours and `shades` more."""
        marked = _mapped(self.marks.getchannel("A"), bytes(8) + b"\xff" * 248)
        if not marked.getbbox():
            return self.ground
        image, flat = self.ground.copy(), self.ground.convert("RGB")
        palette = image.getpalette() or []
        flat.paste(self.marks, mask=self.marks)
        # The ground is hidden under one of the marks' colours, or it would draw many to itself.
        y, x = divmod(marked.tobytes().index(255), flat.width)
        marks = flat.crop((x, y, x + 1, y + 1)).resize(flat.size)
        marks.paste(flat, mask=marked)
        marks = marks.quantize(shades, _MAXIMUM_COVERAGE, kmeans=2)
        image.paste(_mapped(marks, bytes(range(len(palette) // 3, 256)).ljust(256)), mask=marked)
        image.putpalette(palette + (marks.getpalette() or []))
        return image


def _mapped(image: "Image", table: bytes) -> "Image":
    """Replace each pixel by its entry in the table, in place. `Image.point` is slower here."""
    image.frombytes(image.tobytes().translate(table))
    return image


class Source(Hashable, Protocol):
    """Something that can paint an image, given the size of a character in pixels."""

    def paint(self, character: Size) -> Layers: ...


class Part(NamedTuple):
    """Some cells of an image that is `width` cells wide. `number` identifies the image."""

    number: int
    paint: Callable[[], Layers]
    width: int
    cells: range


class Encoder(Protocol):
    """A graphics protocol: Kitty or Sixel."""

    def show(self, parts: Sequence[Part]) -> str:
        """Return the sequence that draws the parts side by side and moves the cursor past them."""

    def forget(self) -> str:
        """Return the sequence that frees the images that the terminal keeps."""


class Images:
    """Hands out placeholder characters for images, and turns them into graphics in a frame."""

    def __init__(self, encoder: Encoder, character: Size, on_full: Callable[[], object]) -> None:
        """`character` is in pixels. `on_full` is called when it is time to start afresh."""
        self.encoder, self.character, self._on_full = encoder, character, on_full
        self._texts: dict[Source, str] = {}
        self._sources: dict[int, tuple[Source, int]] = {}
        self._on_screen: dict[int, dict[int, str]] = defaultdict(dict)  # By row and column.

    def stand_in(self, source: Source, width: int) -> str:
        """Return the placeholder characters for an image. It is painted only when it is sent."""
        if (text := self._texts.get(source)) is None:
            number = len(self._texts) % _ROOM
            text = "".join(chr(_FIRST + number * _RUN + cell) for cell in range(width))
            self._texts[source], self._sources[number] = text, (source, width)
            if number == ENOUGH:
                self._on_full()
        return text

    def redraw(self) -> None:
        """Forget which images are on screen, so that the next frame sends them all again."""
        self._on_screen.clear()

    def reveal(self, frame: str) -> str:
        """Replace the placeholders in a frame with graphics, skipping those already on screen."""
        output, line, x = [], dict[int, str](), 0
        for found in _OUTPUT.finditer(_STYLES_BETWEEN_IMAGES.sub("", frame)):
            piece = found[0]
            if found["row"]:
                line, x = self._on_screen[int(found["row"])], int(found["column"])
            elif found["text"]:
                start, x = x, x + cell_len(piece)
                for covered in line.keys() & range(start, x):
                    del line[covered]
            elif found["images"]:
                piece, x = self._place(piece, x, line), x + len(piece)
            output.append(piece)
        return "".join(output)

    def _place(self, placeholders: str, x: int, line: dict[int, str]) -> str:
        """Return the graphics for placeholders from column `x`, and note them in `line`."""
        runs = [dict(run) for _, run in groupby(enumerate(placeholders, x), key=_image_and_place)]
        output = []
        for is_on_screen, group in groupby(runs, key=lambda cells: cells.items() <= line.items()):
            neighbours = list(group)
            width, parts = sum(map(len, neighbours)), [self._part(cells) for cells in neighbours]
            if is_on_screen:
                output.append(f"\x1b[{width}C")
            elif None in parts:  # These characters are in someone's text, and are none of ours.
                output.append(" " * width)
            else:
                output.append(self.encoder.show([part for part in parts if part]))
        line.update(enumerate(placeholders, x))
        return "".join(output)

    def _part(self, cells: dict[int, str]) -> Part | None:
        """Return the part of an image that these placeholders stand for, if there is one."""
        number, first = divmod(ord(min(cells.values())) - _FIRST, _RUN)
        source, width = self._sources.get(number, (None, 0))
        if source is None or first + len(cells) > width:
            return None
        shown = range(first, first + len(cells))
        return Part(number, lambda: source.paint(self.character), width, shown)


def _image_and_place(cell: tuple[int, str]) -> tuple[int, int]:
    """Return a key that is the same for all the cells of one image at one place."""
    x, code = cell[0], ord(cell[1])
    return code // _RUN, x - code


def without_images(output: str) -> str:
    """Replace placeholders with spaces, in a frame drawn just before pixels were turned off."""
    return re.sub(f"[{_STAND_INS}]", " ", output)
