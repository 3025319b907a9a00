"""Makes keys and clicks take effect in order, each on the screen that the earlier ones lead to.

Textual forwards input as soon as it is read, so all the keys of one packet would go to the same
screen. This queue lets one event through, and waits for its effects before it lets the next.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.worker import Worker

from gomoku_app.game.notation import narrow
from gomoku_app.text import _
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.terminal.internals import key_for, needs_layout

# All times are in seconds.
_PATIENCE = 2.0  # The longest wait for any one effect, so that stuck work cannot block Ctrl+Q.
_REST_OF_PACKET = 0.004  # How long the other characters of a packet may take to be read.
_BURST = 0.02  # Nobody presses two keys this close together on purpose.
_PAUSE = 3.0  # Whoever types no key for this long has looked at the screen.
_TO_DRAW = 0.02  # How long a step of the cursor is left alone, so that it is drawn first.
_ARROWS = ("left", "right", "up", "down")
# The actions that can lose a game or its moves. Resigning and deleting both need `answer(True)`.
_DESTRUCTIVE = ("answer(True)", "undo", "choose('undo')")


class InputQueue:
    def __init__(self, app: App[Any]) -> None:
        self.is_idle = asyncio.Event()
        self._app = app
        self._waiting: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self._released: set[events.Event] = set()
        self._overdue: WeakSet[Worker[Any]] = WeakSet()
        self._previous: events.Event | None = None
        self._is_in_burst = False  # Whether the key now taking effect came amid other text.
        self._opening_click: events.MouseEvent | None = None  # The last, if it changed the screen.
        self._is_skipping_click = self._is_skipping_line = False

    def holds_back(self, event: events.Event) -> bool:
        """Queue an input event and return True. It is posted to the app again in its turn."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return False
        if event in self._released:
            self._released.remove(event)
            return False
        self._waiting.append(event)
        self.is_idle.clear()
        self._arrived.set()
        return True

    def refuses(self, action: object) -> bool:
        """Return whether an action is destructive and its key came amid other text.

        A terminal without bracketed paste sends pasted text as keys. The text that follows a
        refused key is dropped too.
        """
        if not (self._is_in_burst and action in _DESTRUCTIVE):
            return False
        while self._waiting and _character_of(self._waiting[0]):
            self._previous = self._waiting.popleft()
        self._app.notify(_("Several keys arrived at once, as in a paste, so they were ignored."))
        return True

    def skip_rest_of_line(self) -> None:
        """Drop the text that is being typed, up to Enter or a pause, since its field has gone."""
        self._is_skipping_line = True

    async def run(self) -> None:
        """Pass the queued events to the app one at a time, until this task is cancelled."""
        await self._settle()
        while True:
            if not self._waiting:
                self.is_idle.set()
                await self._wait_for_input(None)
            if event := await self._next():
                await self._release(event)
            self._is_in_burst = False

    async def _release(self, event: events.Event) -> None:
        """Post an event to the app, and wait for its effects."""
        screen, target = self._app.screen, self._widget_under(event)
        self._released.add(event)
        self._app.post_message(event)
        if isinstance(event, events.MouseMove):
            return
        if isinstance(event, events.Key) and event.key in _ARROWS and not self._waiting:
            await self._wait_for_input(_TO_DRAW)
        await self._settle(target)
        if isinstance(event, events.MouseUp):
            self._opening_click = None if self._app.screen is screen else event

    async def _next(self) -> events.Event | None:
        """Take the first event from the queue. Return None if it is to be ignored."""
        event, previous, focused = self._waiting.popleft(), self._previous, self._app.focused
        self._previous = event
        if self._is_skipping_line and self._continues_line(event, previous):
            return None
        key = event if isinstance(event, events.Key) and _character_of(event) else None
        if (
            key
            and key.is_printable
            and focused
            and focused.check_consume_key(key.key, key.character)
        ):
            return key  # It is text for a field.
        await self._wait_for_layout()
        if key:
            if key.is_printable and not self._waiting:
                await self._wait_for_input(_REST_OF_PACKET)
            self._is_in_burst = self._is_amid_text(key, previous)
            return _plain_key(key) if key.is_printable else key
        if isinstance(event, events.MouseDown):
            self._is_skipping_click = self._repeats_opening_click(event)
        is_click = isinstance(event, events.MouseDown | events.MouseUp)
        return None if is_click and self._is_skipping_click else event

    def _continues_line(self, event: events.Event, previous: events.Event | None) -> bool:
        """Return whether an event is more of the skipped line, and note where that line ends."""
        if not isinstance(event, events.Key):
            return False
        is_text = bool(_character_of(event)) or event.key == "backspace"
        continues = is_text and previous is not None and event.time - previous.time < _PAUSE
        self._is_skipping_line = continues and event.key != "enter"
        return continues

    def _is_amid_text(self, key: events.Key, previous: events.Event | None) -> bool:
        """Return whether another character came along with this key. A held key does not count."""
        own = _character_of(key)
        following = next((each for each in self._waiting if _character_of(each) != own), None)
        return any(
            _character_of(other) not in ("", own) and abs(other.time - key.time) < _BURST
            for other in (previous, following)
            if other
        )

    def _repeats_opening_click(self, event: events.MouseDown) -> bool:
        """Return whether this is the second half of a double click whose first opened a screen."""
        first = self._opening_click
        return (
            first is not None
            and event.time - first.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
            and event.screen_offset.get_distance_to(first.screen_offset) < 2
        )

    async def _wait_for_input(self, seconds: float | None) -> None:
        """Wait until another event is queued, or the time is up."""
        self._arrived.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._arrived.wait()

    def _widget_under(self, event: events.Event) -> DOMNode | None:
        """Return the widget that a click or the wheel points at, or None for any other event."""
        if isinstance(event, events.MouseEvent) and not isinstance(event, events.MouseMove):
            with suppress(NoWidget):
                return self._app.get_widget_at(*event.screen_offset)[0]
        return None

    async def _settle(self, target: DOMNode | None = None) -> None:
        """Wait until the target or the focused widget, and all above it, have nothing left to do.

        One round carries an event to its action, and a second the Messages that the action posts.
        """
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
        """Wait for a layout that is due, since it decides the focus order and what a click hits."""
        if self._app.screen_stack and needs_layout(self._app.screen):
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    await self._app.screen.wait_for_refresh()

    async def _wait_for_workers(self) -> bool:
        """Wait for the new workers in the group `HOLDS_INPUT`. Return whether there were any."""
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


def _character_of(event: events.Event) -> str:
    """Return the character of text that an event stands for, or "" if it is not text."""
    if not isinstance(event, events.Key):
        return ""
    spacing = {"enter": "\n", "ctrl+j": "\n", "tab": " "}
    return (event.character or "") if event.is_printable else spacing.get(event.key, "")


def _plain_key(event: events.Key) -> events.Key:
    """Return the key in lower-case ASCII, so that Caps Lock or an input method disables no key."""
    typed = _character_of(event)
    plain = (narrow(typed) or " ").lower()
    is_other = plain != typed and len(plain) == 1 and plain.isascii()
    return key_for(plain) if is_other else event
