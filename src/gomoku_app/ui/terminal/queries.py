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
from gomoku_app.ui.palette import StoneGlyph
from gomoku_app.ui.terminal.identity import name_from_version, stones_of
from gomoku_app.ui.terminal.internals import InputParser

ASK_SIZE = "\x1b[16t"  # This asks for the size of a character in pixels.
# This asks for the terminal's name, its version, that size, and its features.
ASK_ALL = f"\x1b[>q\x1b[>c{ASK_SIZE}\x1b[c"
# A terminal without Sixel may take this for a command to scroll, so it is asked separately.
ASK_SIXEL_COLOURS = "\x1b[?1;1;0S"
# This writes an emoji in the corner, asks where that left the cursor, and erases it.
ASK_EMOJI_WIDTH = "\x1b[1;1H⚫\x1b[6n\x1b[1;1H\x1b[2X"

_REPLY = re.compile(
    r"\x1bP>\|(?P<name>[^\x1b]*)\x1b\\"
    r"|\x1b\[6;(?P<height>\d{1,5});(?P<width>\d{1,5})t"
    r"|\x1b\[>(?P<model>\d{1,5});(?P<version>\d{1,9})[\d;]*c"
    r"|\x1b\[\?1;(?:0;(?P<colours>\d{1,9})|[\d;]*)S"
    r"|\x1b\[1;(?P<column>[23])R"
    r"|\x1b\[\?(?P<features>[\d;]*)c"
)
_START_OF_REPLY = re.compile(r"\x1b(P(>(\|[^\x1b]{0,99}\x1b?)?)?|\[([?>16][\d;]{0,99})?)?\Z")
_SIXEL = "4"
_WITH_PLACEHOLDERS = re.compile(r"ghostty|kitty\((?!0\.(1?\d|2[0-7])\.)")  # kitty from 0.28.
# Multiplexers claim Sixel whatever terminal shows them. In xterm.js a character can be a fraction
# of a pixel narrower than it says, so that an image takes a bite out of the next one.
_WITH_UNUSABLE_SIXEL = ("tmux", "zellij", "xterm.js")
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
    told_colours: int | None = None
    has_wide_emoji: bool = True

    def updated(self, reply: Reply) -> "Abilities":
        """Return these abilities with what the reply adds to them."""
        found = reply.found
        if found["name"] is not None:
            return replace(self, name=found["name"].lower())
        if found["model"]:
            name = name_from_version(int(found["model"]), int(found["version"]))
            return replace(self, name=self.name or name)
        if found["column"]:
            return replace(self, has_wide_emoji=found["column"] == "3")
        if found[0].endswith("S"):
            return replace(self, told_colours=int(found["colours"] or 0))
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
            elif (
                character
                and _SIXEL in self.features
                and not self.name.startswith(_WITH_UNUSABLE_SIXEL)
            ):
                wanted = Graphics.SIXEL
            else:
                wanted = Graphics.CHARACTERS
        return wanted, character or _USUAL_CHARACTER

    @property
    def sixel_colours(self) -> int:
        """How many colours a Sixel image may have. xterm has 16 unless it says otherwise."""
        return self.told_colours or (16 if self.name.startswith("xterm(") else 256)

    def stones(self) -> tuple[StoneGlyph, bool]:
        """Return the best stone that the terminal draws on one line, and whether it has wedges."""
        glyph, wedges = stones_of(self.name)
        return (glyph if self.has_wide_emoji else StoneGlyph.DOT), wedges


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
        """Yield the replies and events in some input, holding back what may begin a reply."""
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
