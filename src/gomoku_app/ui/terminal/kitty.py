"""The Kitty graphics protocol, with Unicode placeholders: each image is sent once."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from io import BytesIO

from gomoku_app.ui.terminal.images import Layers, Part

PLACEHOLDER = "\U0010eeee"
# The protocol's combining marks for 0, 1, 2 and so on. A placeholder has its row, then its column.
_FIRST_MARKS = (0x305, 0x30D, 0x30E, 0x310, 0x312, 0x33D, 0x33E, 0x33F, 0x346, 0x34A, 0x34B, 0x34C)
NUMBERS = "".join(
    map(chr, (*_FIRST_MARKS, 0x350, 0x351, 0x352, 0x357, 0x35B, *range(0x363, 0x370)))
)
_FIRST_ID = 0x670000
_CHUNK = 4096


class Kitty:
    """An encoder that uploads an image once, and then shows it with placeholder characters."""

    def __init__(self) -> None:
        self._sent: set[int] = set()

    def show(self, parts: Sequence[Part]) -> str:
        return "".join(self._show(*part) for part in parts)

    def _show(self, number: int, paint: Callable[[], Layers], width: int, cells: range) -> str:
        """Return the placeholders for some cells of an image, after its upload if it is new."""
        image_id = _FIRST_ID + number
        upload = "" if image_id in self._sent else _upload(image_id, paint(), width)
        self._sent.add(image_id)
        colour = ";".join(map(str, image_id.to_bytes(3)))  # The text's colour names the image.
        placeholders = "".join(PLACEHOLDER + NUMBERS[0] + NUMBERS[cell] for cell in cells)
        return f"{upload}\x1b[38;2;{colour}m{placeholders}"

    def forget(self) -> str:
        sent, self._sent = self._sent, set()
        return "".join(f"\x1b_Ga=d,d=I,q=2,i={image_id}\x1b\\" for image_id in sent)


def _upload(image_id: int, layers: Layers, width: int) -> str:
    """Return the commands that send an image, `width` cells wide, to the terminal as a PNG."""
    png = BytesIO()
    layers.indexed(3 * layers.shades).save(png, "PNG")
    data = b64encode(png.getvalue()).decode()
    keys, commands = f"a=T,U=1,f=100,i={image_id},c={width},r=1,", []
    for start in range(0, len(data), _CHUNK):
        more = int(start + _CHUNK < len(data))
        commands.append(f"\x1b_G{keys}q=2,m={more};{data[start : start + _CHUNK]}\x1b\\")
        keys = ""
    return "".join(commands)
