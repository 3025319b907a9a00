"""Images among the text.

An image is one line high, and passes through Textual as ordinary characters, one for each cell. So
it can be cut by a dialog, tinted or cached like any text. Only on the way out to the terminal do
those characters become Kitty or Sixel graphics.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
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
_ROOM = (_END - _FIRST) // _RUN
ENOUGH = _ROOM // 3
_MAXIMUM_COVERAGE = 1  # Pillow's way of choosing colours that keeps a small bright mark.


class Layers(NamedTuple):
    """An image in two layers, so that its colours can be reduced without changing the ground."""

    ground: "Image"  # A few colours from a palette, kept exactly or seams would show.
    marks: "Image"  # RGBA.
    shades: int  # How many colours the marks are worth, where each one costs.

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


class Encoder(Protocol):
    """A graphics protocol: Kitty or Sixel."""

    def show(self, number: int, paint: Callable[[], Layers], width: int, cells: range) -> str:
        """Return the sequence that draws `cells` of an image and moves the cursor past them."""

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

    def reveal(self, output: str) -> str:
        """Replace the placeholders in a frame with graphics, skipping those already on screen."""
        parts, line, x = [], dict[int, str](), 0
        for found in _OUTPUT.finditer(output):
            part = found[0]
            if found["row"]:
                line, x = self._on_screen[int(found["row"])], int(found["column"])
            elif found["text"]:
                start, x = x, x + cell_len(part)
                for covered in line.keys() & range(start, x):
                    del line[covered]
            elif found["images"]:
                runs = (list(run) for _, run in groupby(enumerate(part, x), key=_image_and_place))
                part, x = "".join(self._place(dict(run), line) for run in runs), x + len(part)
            parts.append(part)
        return "".join(parts)

    def _place(self, cells: dict[int, str], line: dict[int, str]) -> str:
        if cells.items() <= line.items():
            return f"\x1b[{len(cells)}C"
        line |= cells
        number, first = divmod(ord(min(cells.values())) - _FIRST, _RUN)
        return self._show(number, range(first, first + len(cells)))

    def _show(self, number: int, cells: range) -> str:
        source, width = self._sources.get(number, (None, 0))
        if source is None or cells.stop > width:  # In someone's text, and none of ours.
            return " " * len(cells)
        return self.encoder.show(number, lambda: source.paint(self.character), width, cells)


def _image_and_place(cell: tuple[int, str]) -> tuple[int, int]:
    """The same for all the cells of one image at one place."""
    x, code = cell[0], ord(cell[1])
    return code // _RUN, x - code


def without_images(output: str) -> str:
    """Replace placeholders with spaces, in a frame drawn just before pixels were turned off."""
    return re.sub(f"[{_STAND_INS}]", " ", output)
