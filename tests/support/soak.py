"""Random keys, clicks, pastes and resizes through the whole app."""

import asyncio
import os
import random
import threading
from collections import Counter
from contextlib import chdir
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from gomoku_app.coach.ideas import Idea
from gomoku_app.game import Rule, Rules
from gomoku_app.play.openings import Opening
from gomoku_app.play.state import MatchState
from gomoku_app.records import read
from gomoku_app.ui import routes
from gomoku_app.ui.dialogs.chooser import Chooser
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.menu.screen import MenuScreen
from gomoku_app.ui.setup.card import SetupCard
from gomoku_app.ui.setup.fields import Question
from tests.support import books
from tests.support.club import Club
from tests.support.crowd import NAMES, Crowd
from tests.support.driving import TWO_PEOPLE, YOU_FIRST, app_at, key_event, state_of, using

# No slash or full stop, so that a typed path stays in the scratch folder.
_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz123456789五,:?[]=!#%;+>-$~*@'^|&",
    *["enter", "up", "down", "left", "right", "escape"] * 4,
    *["tab", "space", "backspace", "home", "end", "pageup", "pagedown", "delete"],
    *["ctrl+s", "ctrl+p", "f1", "f2", "less_than_sign"],
    *[f"ctrl+{letter}" for letter in "afgnrtuy"],
]
_PASTES = [
    "h8i9j10",
    "h8 h8",
    "[bold]\x1b[2J",
    "a1 b1\nc3 d4\n",
    "(;SZ[9]RU[Renju]PB[[\\]]AB[aa][bb]PL[W]C[五](;W[cc];W[dd];AE[aa];B[])(;W[ee]))",
    "(;SZ[3]LINE[3];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb])",
]
_SIZES = [(80, 24), (80, 24), (80, 24), (40, 16), (120, 40), (120, 30), (20, 6), (61, 30)]
_BETWEEN_SHORTCUTS = 150  # Events.
_PATIENCE = 60  # Seconds for one event, after which it is a hang.


def _events(app, rng):
    """As the terminal's driver would post them."""
    kind = rng.random()
    if kind < 0.005:
        return [events.Key("slash", None)]  # The binding, without the character.
    if kind < 0.68:
        return [key_event(rng.choice(_KEYS))]
    if kind < 0.97:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        button = rng.choice((1, 1, 1, 3))
        steps = (events.MouseMove, events.MouseDown, events.MouseUp)
        return [step(None, x, y, 0, 0, button, False, False, False) for step in steps]
    if kind < 0.98:
        return [events.Paste(rng.choice(_PASTES))]
    size = Size(*rng.choice(_SIZES))
    return [events.Resize(size, size)]


def _check_position(screen):
    if isinstance(screen, GameScreen) and screen.session.listener:
        state = screen.state
        steps = [turn.step for turn in state.turns[1:]]
        assert MatchState.begin(state.terms, steps).position == state.position
        is_hint = screen.coach.remark and screen.coach.remark.slide.line
        assert is_hint or screen.board.picture.position == state.position


def _shortcut(rng):
    """To screens and opening rules that chance alone seldom finds."""
    renju = Rules(rule=Rule.RENJU)
    opening = state_of(
        "", renju, rng.choice((TWO_PEOPLE, YOU_FIRST)), opening=rng.choice([*Opening])
    )
    won = state_of("h8 a1 i8 a3 j8 a5 k8 a7 l8", Rules(), YOU_FIRST)
    places = routes.OpenProgress(), routes.OpenLessons(), routes.OpenPuzzles(), routes.Analyse()
    places += (
        routes.OpenToday(),
        routes.TakeLesson(rng.choice([*Idea])),
        routes.Practise(rng.choice([*Idea])),
        routes.OpenLibrary(),
        routes.ReviewGame(read("h8 a1 i8 a3 j8 a5 k8 a7 l8").records[0]),
        routes.OpenBooks(),
        routes.OpenBook("Mine"),
        routes.Drill("Mine"),
    )
    return rng.choice([*places, routes.Play(opening), routes.Play(opening), routes.Play(won)])


async def _soak(app, count, rng, crowd, after_event):
    seen = Counter()
    async with using(app) as user:
        for left in reversed(range(count)):
            seen[type(app.screen).__name__] += 1
            if crowd:
                crowd.stir()
                if isinstance(app.screen, MenuScreen) and rng.random() < 0.3:
                    user.send(rng.choice(["3", "32", "33"]))  # Chance alone seldom finds these.
            if isinstance(app.screen, SetupCard) and rng.random() < 0.03:
                await user.post()
                if isinstance(app.screen, SetupCard):  # A custom board is as seldom found.
                    app.screen.post_message(Chooser.Chosen("game", Question.BOARD))
            if not left % _BETWEEN_SHORTCUTS and left:
                await asyncio.wait_for(user.post(), _PATIENCE)
                if not (crowd or app.screen.is_modal):
                    app.close_down_to_menu()
                    await user.post(_shortcut(rng))
            for event in _events(app, rng):
                if isinstance(event, events.Key) and left % 5:
                    event.time -= left  # Most keys are not in a burst, so that they may undo.
                app.post_message(event)
            # Otherwise the next arrives on its heels, as over a slow link.
            if rng.random() < 0.7 or not left:
                await asyncio.wait_for(user.post(), _PATIENCE)
                if app.return_code is not None:
                    break
                _check_position(app.screen)
            after_event(count - left)
    return seen


def soak_in(folder, count, seed, *, hosted=False, after_event=lambda number: None):
    """How many of the events each screen got."""
    before, rng = set(threading.enumerate()), random.Random(seed)
    club = Club(members=" ".join(["magpie", *NAMES]))
    books.make_book("h8 h9 i9 g7 j8")
    app = club.app("magpie") if hosted else app_at(nodes=5_000)
    crowd = Crowd(club, rng, "magpie") if hosted else None
    # With no PATH, no typed word can name a program to add as an engine. Exit does nothing.
    with (
        chdir(folder),
        patch.dict(os.environ, PATH="", HOME=str(folder)),
        patch.object(app, "exit"),
    ):
        seen = asyncio.run(_soak(app, count, rng, crowd, after_event))
    left = [thread.name for thread in set(threading.enumerate()) - before]
    assert not left, f"threads left running: {left}"
    return seen
