"""Every use of the private parts of Textual and Rich.

Each is wrapped here in a name of our own, so that this is the one module to check when either
library is upgraded. `tests/ui/terminal/test_internals.py` checks that each target still exists.
"""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from encodings import utf_8
from typing import Any, Literal, cast

from rich import _wrap
from rich.console import Console, RenderableType
from rich.text import Text
from textual import _callback
from textual._compositor import ChopsUpdate, Compositor, CompositorUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Key
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen, ScreenResultType
from textual.strip import Strip
from textual.widgets import OptionList

from gomoku_app.text.prose import UNBROKEN
from gomoku_app.ui.terminal.redraw import PlacedStrip, SpanRenderer

# Textual wraps text with this pattern. Its own would break Chinese only at spaces.
_wrap.re_word = UNBROKEN

_move_page = OptionList._move_page


def _move_page_if_shown(options: OptionList, direction: Literal[-1, 1]) -> None:
    """Page a list up or down, unless it has no room on screen, which would crash Textual."""
    if options.scrollable_content_region:
        _move_page(options, direction)


OptionList._move_page = _move_page_if_shown  # type: ignore[assignment,method-assign]

_count_parameters, _parameter_counts = _callback._count_parameters, dict[object, int]()


def _count_parameters_once(func: Callable[..., object]) -> int:
    """Count a callback's parameters. Textual would inspect its signature on every `call_later`."""
    # The key must not refer to the function itself, which could keep a screen alive.
    code = getattr(func, "__code__", None) or getattr(func, "__text_signature__", None)
    if code is None or hasattr(func, "__wrapped__"):
        return _count_parameters(func)
    if (key := (type(func), code)) not in _parameter_counts:
        _parameter_counts[key] = _count_parameters(func)
    return _parameter_counts[key]


_callback._count_parameters = _count_parameters_once


def key_for(character: str) -> Key:
    """Return the event for a press of the key that types this character."""
    return Key(_character_to_key(character), character)


def needs_layout(screen: Screen[Any]) -> bool:
    """Return whether Textual has yet to place the screen's widgets after a change."""
    return screen._layout_required


def forget_drawn_styles() -> None:
    """Empty a cache in which Textual keeps what closed screens drew. It grows to tens of MB."""
    StylesCache.get_inner_outer.cache_clear()


class _InputDecoder(utf_8.IncrementalDecoder):
    """Decodes the terminal's input on Unix, and notices when the terminal has gone."""

    def __init__(self) -> None:
        super().__init__("replace")  # Else one byte that is not UTF-8 would end the app.
        self._has_ended = False

    def decode(self, data: Any, final: bool = False) -> str:
        # Textual would read the end of the input again and again, if no SIGHUP came with it.
        if not (data or self._has_ended) and sys.platform != "win32":
            self._has_ended = True
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGHUP)
        return super().decode(data, final)


class InputParser(XTermParser):
    """Textual's parser, which turns the terminal's input into key and mouse events."""

    @classmethod
    def install(cls) -> None:
        """Make Textual's drivers read their input with this class. They have no hook for that."""
        driver: Any
        if sys.platform == "win32":
            from textual.drivers import win32 as driver
        else:
            from textual.drivers import linux_driver as driver

            driver.getincrementaldecoder = lambda _name: _InputDecoder
        driver.XTermParser = cls

    def stop_waiting(self) -> None:
        """Make the next `tick` take a lone Esc for a key, without waiting for more input."""
        self._timeout_time = self._timeout_time and 0.0


class HookedApp(App[None]):
    """An App with hooks for its raw input, its raw output and its crashes."""

    _crash_report = ""
    _last_frame = ""
    _whole_screen: LayoutUpdate | None = None  # The last frame, if it covered the whole screen.

    def intercept(self, message: Message) -> bool:
        """Handle a message from the terminal ahead of the queue. Return whether it was handled."""
        return False

    def rewrite_frame(self, frame: str) -> str:
        """Return what to send to the terminal in place of a frame that Textual has drawn."""
        return frame

    def forget_frame(self) -> None:
        """Have the next frame sent, even if it repeats the last."""
        self._last_frame, self._whole_screen = "", None

    def shut_down(self) -> None:
        """Stop all work and save what is unsaved."""

    def crash_report(self, error: BaseException) -> str:
        """Return what to print about an unexpected error, once the terminal is restored."""
        raise NotImplementedError

    @property
    def has_terminal(self) -> bool:
        """Whether the app is running in a real terminal."""
        return self._driver is not None and not self.is_headless

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver and sequence:
            self._driver.write(sequence)

    async def _post_message(self, message: Message) -> bool:
        with self._context():
            if self.intercept(message):
                return True
        return await super()._post_message(message)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Send a frame to the terminal, by way of `rewrite_frame`."""
        if isinstance(renderable, CompositorUpdate):
            renderable = cast(RenderableType, _RewrittenUpdate(renderable, self._text_to_send))
        super()._display(screen, renderable)

    def _text_to_send(self, update: CompositorUpdate, console: Console) -> str:
        """Return a frame as text, or "" if it changes nothing. Textual draws a new screen often."""
        whole = self._whole_screen
        if whole and isinstance(update, _StripsUpdate) and update.is_part_of(whole):
            return ""
        self._whole_screen = update if isinstance(update, LayoutUpdate) else None
        last, self._last_frame = self._last_frame, update.render_segments(console)
        return "" if self._last_frame == last else self.rewrite_frame(self._last_frame)

    def _handle_exception(self, error: Exception) -> None:
        """Save the player's work and prepare the crash report. Workers' errors come here too."""
        if self._exception is None:
            with suppress(Exception):
                self.shut_down()
            self._crash_report = self.crash_report(error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Print the crash report in place of Textual's traceback, which shows every local."""
        if self._crash_report and not self.is_headless:
            self._exit_renderables[:] = [Text(self._crash_report)]
            self._crash_report = ""
        super()._print_error_renderables()


@dataclass
class _RewrittenUpdate(CompositorUpdate):
    update: CompositorUpdate
    render: Callable[[CompositorUpdate, Console], str]

    def render_segments(self, console: Console) -> str:
        return self.render(self.update, console)


class TerminalScreen(Screen[ScreenResultType]):
    """A screen that renders only the widgets that a change touches.

    A modal screen inherits from this first, and then from `ModalScreen`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._compositor = _SpanCompositor()


class _SpanCompositor(Compositor):
    """A compositor that leaves the rendering to a `SpanRenderer`.

    Textual's own renders every point of the board when any one of them changes. It also cuts a
    toast at the edge of each point below it, which wipes out Chinese characters.
    """

    _renderer: SpanRenderer | None = None

    def render_partial_update(self) -> ChopsUpdate | None:
        dirty = (region.intersection(self.size.region) for region in self._dirty_regions)
        spans = list(self._regions_to_spans(filter(None, dirty)))
        self._dirty_regions.clear()
        return _StripsUpdate(self._span_renderer().render(spans)) if spans else None

    def _render_chops(self, crop: Region, is_rendered_line: object) -> list[dict[int, Strip]]:
        """Render the whole screen: for each line, its strips by the column where they start."""
        lines: list[dict[int, Strip]] = [{} for _ in self.size.line_range]
        spans = ((y, 0, crop.right) for y in self.size.line_range)
        for y, x, strip in self._span_renderer().render(spans):
            lines[y][x] = strip
        return lines

    def _span_renderer(self) -> SpanRenderer:
        if not self._renderer or self._renderer.widgets is not self.visible_widgets:
            self._renderer = SpanRenderer(self.visible_widgets, self.size)
        return self._renderer


class _StripsUpdate(ChopsUpdate):
    def __init__(self, strips: list[PlacedStrip]) -> None:
        self._strips = strips

    def is_part_of(self, whole: LayoutUpdate) -> bool:
        """Return whether a frame of the whole screen already has all that this one draws."""
        return all(
            Strip.join(whole.strips[y]).crop(x, x + strip.cell_length).simplify()
            == strip.simplify()
            for y, x, strip in self._strips
        )

    def render_segments(self, console: Console) -> str:
        output, cursor = [], None
        for y, x, strip in self._strips:
            output += ["" if cursor == (y, x) else f"\x1b[{y + 1};{x + 1}H", strip.render(console)]
            cursor = (y, x + strip.cell_length)
        return "".join(output)
