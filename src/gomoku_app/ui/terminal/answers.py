"""Asking the terminal what it can draw. The answers come in among the keys, and nothing waits."""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from textual import constants
from textual._xterm_parser import XTermParser
from textual.geometry import Size
from textual.message import Message

from gomoku_app.config.settings import Graphics

ASK_SIZE = "\x1b[16t"  # Of a character, in pixels.
# Its name, that size, and then what it supports, which every terminal answers.
ASK_ALL = f"\x1b[>q{ASK_SIZE}\x1b[c"

_ANSWER = re.compile(
    r"\x1bP>\|(?P<name>[^\x1b]*)\x1b\\"
    r"|\x1b\[6;(?P<height>\d{1,5});(?P<width>\d{1,5})t"
    r"|\x1b\[\?(?P<features>[\d;]*)c"
)
_START_OF_ANSWER = re.compile(r"\x1b(P(>(\|[^\x1b]{0,99}\x1b?)?)?|\[([?6][\d;]{0,99})?)?\Z")
_SIXEL = "4"
_WITH_PLACEHOLDERS = re.compile(r"ghostty|kitty\((?!0\.(1?\d|2[0-7])\.)")  # kitty from 0.28.
_MULTIPLEXERS = ("tmux", "zellij")  # They claim Sixel, whatever terminal they are shown in.
_USUAL_CHARACTER = Size(10, 20)


class Answer(Message):
    def __init__(self, found: re.Match[str]) -> None:
        super().__init__()
        self.found = found


@dataclass(frozen=True, slots=True)
class Abilities:
    """What the terminal has said of itself so far."""

    name: str = ""
    features: tuple[str, ...] = ()
    told_character: Size | None = None

    def hearing(self, answer: Answer) -> "Abilities":
        found = answer.found
        if found["name"] is not None:
            return replace(self, name=found["name"].lower())
        if found["features"] is not None:
            return replace(self, features=tuple(found["features"].split(";")[1:]))
        return replace(self, told_character=_sane(int(found["width"]), int(found["height"])))

    def choose(self, wanted: Graphics) -> tuple[Graphics, Size]:
        """How to draw, and the size of a character in pixels."""
        character = self.told_character or _character_from_window()
        if wanted is Graphics.AUTO:
            if _WITH_PLACEHOLDERS.match(self.name):
                wanted = Graphics.KITTY
            elif character and _SIXEL in self.features and not self.name.startswith(_MULTIPLEXERS):
                wanted = Graphics.SIXEL
            else:
                wanted = Graphics.CHARACTERS
        return wanted, character or _USUAL_CHARACTER


def _sane(width: int, height: int) -> Size | None:
    return Size(width, height) if 4 <= width <= 64 and width <= height <= 128 else None


def _character_from_window() -> Size | None:
    if sys.platform == "win32":
        return None
    import fcntl
    import struct
    import termios

    try:
        rows, columns, width, height = struct.unpack(
            "4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8))
        )
        return _sane(width // columns, height // rows)
    except (OSError, ZeroDivisionError):
        return None


class Parser(XTermParser):
    """Textual's own would take an answer for a row of keys."""

    _held, _held_until = "", 0.0

    def feed(self, data: str) -> Iterable[Message]:
        if not data:  # The end of the input.
            yield from super().feed(data)
            return
        data, self._held = self._held + data, ""
        while found := _ANSWER.search(data):
            yield from self._feed_keys(data[: found.start()])
            yield Answer(found)
            data = data[found.end() :]
        if start := _START_OF_ANSWER.search(data):
            data, self._held = data[: start.start()], start[0]
            self._held_until = monotonic() + constants.ESCAPE_DELAY
        yield from self._feed_keys(data)

    def tick(self) -> Iterable[Message]:
        if self._held and monotonic() >= self._held_until:
            held, self._held = self._held, ""
            yield from self._feed_keys(held)
            self._timeout_time = self._timeout_time and 0.0  # Esc has waited long enough already.
        yield from super().tick()

    def _feed_keys(self, data: str) -> Iterable[Message]:
        return super().feed(data) if data else ()


def listen() -> None:
    """Textual's drivers make their parser and decoder themselves, with no hook for either."""
    reader: Any
    if sys.platform == "win32":
        from textual.drivers import win32 as reader
    else:
        from textual.drivers import linux_driver as reader

        # One byte that is not UTF-8 would end the app.
        reader.getincrementaldecoder = lambda name: lambda: getincrementaldecoder(name)("replace")
    reader.XTermParser = Parser
