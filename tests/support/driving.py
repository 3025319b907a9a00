"""Using the app as a person would. Input is posted as the terminal's driver posts it."""

import asyncio
import itertools
import os
import time
from contextlib import asynccontextmanager, suppress
from threading import Event

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.geometry import Size
from textual.keys import _character_to_key, key_to_character

from gomoku_app.ai import Decision, Limits, Reason
from gomoku_app.coach.adviser import Adviser
from gomoku_app.game import Position, Rules
from gomoku_app.play.saved import parse_step
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.ui import routes
from gomoku_app.ui.app import GomokuApp

SMALL = Rules(9, 11)  # Quick to make, and too tall for large stones at 80x24.
TIC_TAC_TOE = Rules(3, 3, 3)
TWO_PEOPLE = (Player("Player 1"), Player("Player 2"))
YOU_FIRST = (Player(), Player(bot="classic"))
POLL_SECONDS = 0.01
_NAMED = {"\r": "enter", "\x1b": "escape", "\x7f": "backspace"}


def state_of(played="", rules=SMALL, players=TWO_PEOPLE, **terms):
    steps = [parse_step(name, rules) for name in played.split()]
    return MatchState.begin(Terms(Position.empty(rules), players, **terms), steps)


def app_at(*first, nodes=2_000):
    """Its searches repeat exactly, and its computer makes no pause."""
    app = GomokuApp(*first, seed=1, limits=Limits(nodes=nodes))
    app.services.reply_seconds = 0
    return app


def app_with(played="", rules=SMALL, players=TWO_PEOPLE, **terms):
    return app_at(routes.Play(state_of(played, rules, players, **terms)))


def key_event(name):
    """From a character, or from Textual's name for a key."""
    if len(name) == 1:
        return events.Key(_NAMED.get(name) or _character_to_key(name), name)
    return events.Key(name, key_to_character(name))


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._seconds = itertools.count(int(time.monotonic()))

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        return self.app.get_screen("game")

    @property
    def played(self):
        return " ".join(map(str, self.game.state.moves))

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    @property
    def text(self):
        """All that is in the window, a line a row."""
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    @property
    def prose(self):
        """The text of each box and panel, and then of the window, with no line breaks."""
        return self._prose_of(self.screen._compositor.render_strips())

    def _shows(self, text):
        strips = self.screen._compositor.render_strips()
        return text in "\n".join(strip.text for strip in strips) or text in self._prose_of(strips)

    def _prose_of(self, strips):
        lines = []
        for box in self.screen.query("#box, Panel, Status"):
            x, y, width, height = box.content_region
            lines += [strip.crop(x, x + width).text for strip in strips[y : y + height]]
        return " ".join(" ".join(lines + [strip.text for strip in strips]).split())

    @property
    def key_bar(self):
        return self.text.splitlines()[-1]

    def send(self, keys):
        """In one packet."""
        for key in keys:
            self.app.post_message(key_event(key))

    async def press(self, names):
        await self.type(names.split())

    async def type(self, keys):
        for key in keys:
            event = key_event(key)
            event.time = next(self._seconds)  # However quick the test, it is no burst.
            await self.post(event)

    async def play(self, *points):
        for point in points:
            await self.type(f":{point}\r")

    async def paste(self, text):
        await self.post(events.Paste(text))

    async def post(self, *messages):
        for message in messages:
            self.app.post_message(message)
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await self._unless_ended(handled)
            await self._unless_ended(self.app.inputs.is_idle)

    async def mouse(self, offset, *kinds, button=1):
        """Two clicks are a double click only if they are made in one call."""
        when, (x, y) = next(self._seconds), offset
        for kind in kinds:
            event = kind(None, x, y, 0, 0, button, False, False, False)
            event.time = when
            await self.post(event)

    async def click_at(self, offset, times=1, button=1):
        clicks = [events.MouseDown, events.MouseUp] * times
        await self.mouse(offset, events.MouseMove, *clicks, button=button)

    async def find(self, text):
        await self.until(lambda: text in self.text)
        await self.drawn()
        y, line = next(found for found in enumerate(self.text.splitlines()) if text in found[1])
        return cell_len(line[: line.index(text)]), y

    async def click(self, text, times=1):
        await self.click_at(await self.find(text), times)

    async def place_of(self, point):
        await self.drawn()
        x, y, width, height = self._board_screen.query_one(f"#{point}").region
        return x + width // 2, y + height // 2

    async def click_points(self, names, **how):
        for name in names.split():
            await self.click_at(await self.place_of(name), **how)

    async def resize(self, width, height):
        await self.post(events.Resize(Size(width, height), Size(width, height)))
        await self.until(lambda: self.screen.size == (width, height))
        await self.drawn()

    async def until(self, condition):
        """Wait for the condition, and then for the rest of the app to catch up with it."""
        await self._poll(condition)
        await self._poll(self._is_idle)

    async def see(self, *texts):
        for text in texts:
            await self.until(lambda text=text: self._shows(text))

    async def told(self, text):
        await self.until(lambda: any(text in notice for notice in self.notices))

    async def at(self, screen_class):
        await self.until(lambda: isinstance(self.screen, screen_class))
        await self.drawn()

    async def drawn(self):
        drawn = asyncio.Event()
        while not drawn.is_set() and self.app.return_code is None:
            self.app.call_after_refresh(drawn.set)  # Again, since a screen that closes forgets it.
            with suppress(TimeoutError):
                await asyncio.wait_for(drawn.wait(), 0.2)
        await self._poll(self._is_idle)  # That refresh may have come before a layout that is due.

    async def rest(self):
        """Until all work is done, and its answers are drawn."""
        quiet_rounds = 0
        while quiet_rounds < 2:  # The answer of one worker may start another.
            await self._poll(self._is_at_rest)
            await self.drawn()
            quiet_rounds = quiet_rounds + 1 if self._is_at_rest() else 0

    async def library(self, work):
        return await self.app.services.storage.ask(work)

    @property
    def _board_screen(self):
        return next(each for each in reversed(self.app.screen_stack) if not each.is_modal)

    def _is_at_rest(self):
        return all(worker.is_finished for worker in self.app.workers) and self._is_idle()

    def _is_idle(self):
        """No message waits and no layout is due. Workers may still be running."""
        if self.app.return_code is not None or not self.app.screen_stack:
            return True
        widgets = self.screen.walk_children(with_self=True)
        nodes = [self.app, *self.app.screen_stack, *widgets]
        return not self.screen._layout_required and not any(n.message_queue_size for n in nodes)

    async def _poll(self, condition):
        deadline = time.monotonic() + float(os.environ.get("PATIENCE", 30))
        while True:
            start = time.thread_time()
            if condition():
                return
            assert time.monotonic() < deadline and not self.app._exception, self.text
            # A condition that draws the whole window must leave the app time to work.
            await asyncio.sleep(max(POLL_SECONDS, 3 * (time.thread_time() - start)))

    async def _unless_ended(self, event):
        while not event.is_set() and self.app.return_code is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), 0.1)


@asynccontextmanager
async def using(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.post()
        await user.drawn()
        yield user
        # As a real exit does, end the app's workers and messages before its screens go.
        if app.return_code is None:
            App.exit(app)  # The soak switches off `app.exit`.
        await asyncio.wait_for(app.task, 30)


class SlowBot:
    """Answers only when let go, even after it was told to stop."""

    def __init__(self):
        self.thinking, self.go = Event(), Event()
        self.stops, self.limits = [], []

    def decide(self, position, limits, stop):
        self.stops.append(stop)
        self.limits.append(limits)
        self.thinking.set()
        self.go.wait(30)
        return Decision(position.legal_points()[0], next(iter(Reason)))


def hold(monkeypatch, question):
    """Make one of the adviser's questions wait until the second event is set."""
    asked, go, answer = Event(), Event(), getattr(Adviser, question)

    def held(adviser, *arguments):
        asked.set()
        while not go.wait(0.01) and not adviser.stop.is_set():
            pass
        return answer(adviser, *arguments)

    monkeypatch.setattr(Adviser, question, held)
    return asked, go
