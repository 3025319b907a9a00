"""Images among the text.

An image is one line high, and passes through Textual as ordinary characters, one for each cell. So
it can be cut by a dialog, tinted or cached like any text. Only on the way out to the terminal do
those characters become Kitty or Sixel graphics.
"""

import re
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from textual.geometry import Size

if TYPE_CHECKING:
    from PIL.Image import Image

# Unicode assigns nothing in planes 4 to 13. Each image has a run of them.
_FIRST, _END, _RUN = 0x40000, 0xE0000, 32
_STAND_INS = re.compile(f"[{chr(_FIRST)}-{chr(_END - 1)}]+")
_ROOM = (_END - _FIRST) // _RUN
ENOUGH = _ROOM // 3


class Layers(NamedTuple):
    ground: "Image"  # A few colours from a palette, which must come out exactly.
    marks: "Image"  # RGBA.

    def flattened(self) -> "Image":
        image = self.ground.convert("RGB")
        image.paste(self.marks, mask=self.marks)
        return image


class Source(Hashable, Protocol):
    def paint(self, character: Size) -> Layers: ...


class Encoder(Protocol):
    def show(self, number: int, paint: Callable[[], Layers], width: int, cells: range) -> str:
        """What shows `cells` of an image `width` cells wide, and moves the cursor past them."""

    def forget(self) -> str:
        """What frees the images that the terminal keeps."""


class Images:
    def __init__(self, encoder: Encoder, character: Size, on_full: Callable[[], object]) -> None:
        """`character` is in pixels. `on_full` is called when it is time to start afresh."""
        self.encoder, self.character, self._on_full = encoder, character, on_full
        self._texts: dict[Source, str] = {}
        self._sources: dict[int, tuple[Source, int]] = {}

    def stand_in(self, source: Source, width: int) -> str:
        """Nothing is painted until it is sent."""
        if (text := self._texts.get(source)) is None:
            number = len(self._texts) % _ROOM
            text = "".join(chr(_FIRST + number * _RUN + cell) for cell in range(width))
            self._texts[source], self._sources[number] = text, (source, width)
            if number == ENOUGH:
                self._on_full()
        return text

    def reveal(self, output: str) -> str:
        return _STAND_INS.sub(self._reveal_run, output)

    def _reveal_run(self, found: re.Match[str]) -> str:
        cells: list[list[int]] = []  # An image's number, its first cell, and the one past its last.
        for character in found[0]:
            number, cell = divmod(ord(character) - _FIRST, _RUN)
            if cells and cells[-1][0] == number and cells[-1][2] == cell:
                cells[-1][2] += 1
            else:
                cells.append([number, cell, cell + 1])
        return "".join(self._show(number, range(*ends)) for number, *ends in cells)

    def _show(self, number: int, cells: range) -> str:
        source, width = self._sources.get(number, (None, 0))
        if source is None or cells.stop > width:  # In someone's text, and none of ours.
            return " " * len(cells)
        return self.encoder.show(number, lambda: source.paint(self.character), width, cells)


def without_images(output: str) -> str:
    """For a frame that was drawn just before pixels were turned off."""
    return _STAND_INS.sub(lambda found: " " * len(found[0]), output)
