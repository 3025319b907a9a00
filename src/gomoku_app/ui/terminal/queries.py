"""Asking the terminal what it can draw. The replies arrive among the keys, so nothing waits."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import monotonic

from textual import constants
from textual.geometry import Size
from textual.message import Message

from gomoku_app.config.settings import Graphics
from gomoku_app.ui.terminal.internals import InputParser

ASK_SIZE = "\x1b[16t"  # This asks for the size of a character in pixels.
# This asks for the terminal's name, that size, and its features. Every terminal answers the last.
ASK_ALL = f"\x1b[>q{ASK_SIZE}\x1b[c"

_REPLY = re.compile(
    r"\x1bP>\|(?P<name>[^\x1b]*)\x1b\\"
    r"|\x1b\[6;(?P<height>\d{1,5});(?P<width>\d{1,5})t"
    r"|\x1b\[\?(?P<features>[\d;]*)c"
)
_START_OF_REPLY = re.compile(r"\x1b(P(>(\|[^\x1b]{0,99}\x1b?)?)?|\[([?6][\d;]{0,99})?)?\Z")
_SIXEL = "4"
_WITH_PLACEHOLDERS = re.compile(r"ghostty|kitty\((?!0\.(1?\d|2[0-7])\.)")  # kitty from 0.28.
_MULTIPLEXERS = ("tmux", "zellij")  # They claim Sixel, whatever terminal they are shown in.
_USUAL_CHARACTER = Size(10, 20)


class Reply(Message):
    """The terminal's reply to one of the queries."""

    def __init__(self, found: re.Match[str]) -> None:
        super().__init__()
        self.found = found


@dataclass(frozen=True, slots=True)
class Abilities:
    """What the terminal has said about itself so far."""

    name: str = ""
    features: tuple[str, ...] = ()
    character_size: Size | None = None

    def updated(self, reply: Reply) -> "Abilities":
        """Return these abilities with what the reply adds to them."""
        found = reply.found
        if found["name"] is not None:
            return replace(self, name=found["name"].lower())
        if found["features"] is not None:
            return replace(self, features=tuple(found["features"].split(";")[1:]))
        return replace(
            self, character_size=_plausible_size(int(found["width"]), int(found["height"]))
        )

    def choose(self, wanted: Graphics) -> tuple[Graphics, Size]:
        """Return the kind of graphics to draw with, and the size of a character in pixels."""
        character = self.character_size or _character_from_window()
        if wanted is Graphics.AUTO:
            if _WITH_PLACEHOLDERS.match(self.name):
                wanted = Graphics.KITTY
            elif character and _SIXEL in self.features and not self.name.startswith(_MULTIPLEXERS):
                wanted = Graphics.SIXEL
            else:
                wanted = Graphics.CHARACTERS
        return wanted, character or _USUAL_CHARACTER


def _plausible_size(width: int, height: int) -> Size | None:
    """Return the size of a character in pixels, or None if no real font has that size."""
    return Size(width, height) if 4 <= width <= 64 and width <= height <= 128 else None


def _character_from_window() -> Size | None:
    """Return a character's size in pixels from the window's size, if the system knows that."""
    if sys.platform == "win32":
        return None
    import fcntl
    import struct
    import termios

    try:
        rows, columns, width, height = struct.unpack(
            "4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8))
        )
        return _plausible_size(width // columns, height // rows)
    except (OSError, ZeroDivisionError):
        return None


class ReplyParser(InputParser):
    """A parser that turns the terminal's replies into `Reply` messages.

    Textual's own would take a reply for a row of keys.
    """

    _held, _held_until = "", 0.0

    def feed(self, data: str) -> Iterable[Message]:
        if not data:  # The end of the input.
            yield from super().feed(data)
            return
        data, self._held = self._held + data, ""
        while found := _REPLY.search(data):
            yield from self._feed_keys(data[: found.start()])
            yield Reply(found)
            data = data[found.end() :]
        if start := _START_OF_REPLY.search(data):
            data, self._held = data[: start.start()], start[0]
            self._held_until = monotonic() + constants.ESCAPE_DELAY
        yield from self._feed_keys(data)

    def tick(self) -> Iterable[Message]:
        """Release held input as keys, once it has waited too long to be the start of a reply."""
        if self._held and monotonic() >= self._held_until:
            held, self._held = self._held, ""
            yield from self._feed_keys(held)
            self.stop_waiting()  # Esc has waited long enough already.
        yield from super().tick()

    def _feed_keys(self, data: str) -> Iterable[Message]:
        return super().feed(data) if data else ()
