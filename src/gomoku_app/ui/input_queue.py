"""Keys and clicks take effect in order, each on the screen that those before it lead to.

Textual forwards input as soon as it is read, so all of one packet would go to the same screen.
This queue lets one event through, and waits for its effects before it lets the next through.
"""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import takewhile
from typing import Any
from weakref import WeakSet

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.keys import _character_to_key
from textual.worker import Worker

from gomoku_app.game.notation import narrow
from gomoku_app.ui.jobs import HOLDS_INPUT

_PATIENCE = 2.0  # Seconds. Work that is stuck must not take Ctrl+Q with it.
_REST_OF_PACKET = 0.004  # Seconds for the other characters of a packet to be read,
_REST_OF_PASTE = 0.05  # and for the other packets of a paste.
_TO_DRAW = 0.02  # Seconds in which a step of the cursor is left to be drawn.
_LONG_PACKET = 64  # Keys, which are enough to tell a paste by.
_ARROWS = ("left", "right", "up", "down")


class InputQueue:
    def __init__(self, app: App[Any]) -> None:
        self.is_idle = asyncio.Event()
        self._app = app
        self._waiting: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self._released: set[events.Event] = set()
        self._overdue: WeakSet[Worker[Any]] = WeakSet()
        self._opening_click: events.MouseEvent | None = None  # The last, if it changed the screen.
        self._is_skipping_click = False

    def holds_back(self, event: events.Event) -> bool:
        """If so, the event will be posted to the app again when its turn comes."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return False
        if event in self._released:
            self._released.remove(event)
            return False
        self._waiting.append(event)
        self.is_idle.clear()
        self._arrived.set()
        return True

    async def run(self) -> None:
        await self._settle()
        while True:
            if not self._waiting:
                self.is_idle.set()
                await self._more_input(None)
            if event := await self._next():
                await self._release(event)

    async def _release(self, event: events.Event) -> None:
        screen, target = self._app.screen, self._widget_under(event)
        self._released.add(event)
        self._app.post_message(event)
        if isinstance(event, events.MouseMove):
            return
        if isinstance(event, events.Key) and event.key in _ARROWS and not self._waiting:
            await self._more_input(_TO_DRAW)
        await self._settle(target)
        if isinstance(event, events.MouseUp):
            self._opening_click = None if self._app.screen is screen else event

    async def _next(self) -> events.Event | None:
        first, focused = self._waiting[0], self._app.focused
        key = first if isinstance(first, events.Key) and first.is_printable else None
        if key and focused and focused.check_consume_key(key.key, key.character):
            return self._waiting.popleft()
        await self._wait_for_layout()
        if key:
            return await self._paste() or _plain_key(self._waiting.popleft())
        if isinstance(first, events.MouseDown):
            self._is_skipping_click = self._repeats_opening_click(first)
        self._waiting.popleft()
        is_click = isinstance(first, events.MouseDown | events.MouseUp)
        return None if is_click and self._is_skipping_click else first

    def _repeats_opening_click(self, event: events.MouseDown) -> bool:
        """The second half of a double click would land on the screen that the first has opened."""
        first = self._opening_click
        return (
            first is not None
            and event.time - first.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
            and event.screen_offset.get_distance_to(first.screen_offset) < 2
        )

    async def _paste(self) -> events.Paste | None:
        """A terminal without bracketed paste sends pasted text as keys."""
        while len(self._waiting) < _LONG_PACKET and await self._more_input(_REST_OF_PACKET):
            pass
        if not any(map(_looks_pasted, self._text().split("\n"))):
            return None
        while await self._more_input(_REST_OF_PASTE):
            pass
        text = self._text()
        for _character in text:
            self._waiting.popleft()
        return events.Paste(text)

    def _text(self) -> str:
        return "".join(takewhile(bool, map(_character_of, self._waiting)))

    async def _more_input(self, seconds: float | None) -> bool:
        self._arrived.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._arrived.wait()
        return self._arrived.is_set()

    def _widget_under(self, event: events.Event) -> DOMNode | None:
        if isinstance(event, events.MouseEvent) and not isinstance(event, events.MouseMove):
            with suppress(NoWidget):
                return self._app.get_widget_at(*event.screen_offset)[0]
        return None

    async def _settle(self, target: DOMNode | None = None) -> None:
        """One round carries an event to its action, and a second the Messages that this posts."""
        app, quiet_rounds = self._app, 0
        while quiet_rounds < 2 and app.screen_stack:
            screen = app.screen
            await _catch_up(app)
            for node in (target or screen.focused or screen).ancestors_with_self:
                await _catch_up(node)
            has_waited = await self._wait_for_workers()
            is_same = bool(app.screen_stack) and app.screen is screen
            quiet_rounds = quiet_rounds + 1 if is_same and not has_waited else 0
            target = target if is_same else None

    async def _wait_for_layout(self) -> None:
        """The order of the focus, and what a click hits, go by where the widgets are."""
        if self._app.screen_stack and self._app.screen._layout_required:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    await self._app.screen.wait_for_refresh()

    async def _wait_for_workers(self) -> bool:
        workers = [
            worker
            for worker in self._app.workers
            if worker.group == HOLDS_INPUT and worker not in self._overdue
        ]
        for worker in workers:
            self._overdue.add(worker)  # Each is waited for once.
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    while not worker.is_finished and worker in self._app.workers:
                        await asyncio.sleep(0.002)
            for node in worker.node.ancestors_with_self:
                await _catch_up(node)
        return bool(workers)


async def _catch_up(node: DOMNode) -> None:
    """Wait until the node has handled all that is in its queue, or has closed."""
    done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node.is_attached and node.call_later(done.set_result, None):
        ends = [done] if isinstance(node, App) else [done, node.task]
        await asyncio.wait(ends, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)


def _looks_pasted(line: str) -> bool:
    """Keys that are typed ahead are few or repeat, and make no words."""
    variety = len(set(line))
    has_words = len(line.split()) > 1 and ":" not in line and not set(line) <= set("hjkl ")
    return variety >= (5 if has_words else 8)


def _character_of(event: events.Event) -> str:
    if not isinstance(event, events.Key):
        return ""
    spacing = {"enter": "\n", "ctrl+j": "\n", "tab": " "}
    return (event.character or "") if event.is_printable else spacing.get(event.key, "")


def _plain_key(event: events.Event) -> events.Event:
    """Caps Lock, and the full-width characters of an input method, must not switch keys off."""
    typed = _character_of(event)
    plain = (narrow(typed) or " ").lower()
    is_other = plain != typed and len(plain) == 1 and plain.isascii()
    return events.Key(_character_to_key(plain), plain) if is_other else event
