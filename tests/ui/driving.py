"""Playing the app as a person would, through Pilot."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from threading import Event

from gomoku_app.ai import Decision, Reason
from gomoku_app.game import Position, Rules
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
from tests.support.boards import moves

SMALL = Rules(9, 11)  # Quick to make, and too tall for large stones at 80x24.
TIC_TAC_TOE = Rules(3, 3, 3)
TWO_PEOPLE = (Player("Player 1"), Player("Player 2"))
YOU_FIRST = (Player(), Player(bot="classic"))


def app_with(played="", rules=SMALL, players=TWO_PEOPLE, **terms):
    state = MatchState.begin(Terms(Position.empty(rules), players, **terms), moves(played))
    return GomokuApp(lambda app: app.games.start(state), seed=1)


def game(app):
    return app.get_screen("game", GameScreen)


def played(app):
    return " ".join(map(str, game(app).state.moves))


def on_screen(app):
    """All the text in the window, a line a row."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(pilot, condition):
    deadline = time.monotonic() + float(os.environ.get("PATIENCE", 30))
    while not condition():
        assert time.monotonic() < deadline, on_screen(pilot.app)
        await asyncio.sleep(0.01)


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        await until(pilot, lambda: app.focused)
        await pilot.pause()
        yield pilot


async def see(pilot, text):
    await until(pilot, lambda: text in on_screen(pilot.app))


async def at(pilot, screen_class):
    await until(pilot, lambda: isinstance(pilot.app.screen, screen_class))
    await pilot.pause()


async def type_point(pilot, text):
    await pilot.press("colon", *("space" if key == " " else key for key in text), "enter")


async def click_text(pilot, text):
    await see(pilot, text)
    for y, line in enumerate(on_screen(pilot.app).splitlines()):
        if text in line:
            await pilot.click(offset=(line.index(text), y))
            return


class SlowBot:
    """Answers only when let go, even after it was told to stop."""

    def __init__(self):
        self.thinking, self.go, self.answered = Event(), Event(), Event()
        self.stops = []

    def decide(self, position, limits, stop):
        self.stops.append(stop)
        self.thinking.set()
        self.go.wait(30)
        self.answered.set()
        return Decision(position.legal_points()[0], next(iter(Reason)))
