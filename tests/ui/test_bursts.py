"""Input that arrives faster than screens open, as it does over a slow link."""

import asyncio

import pytest
from textual import events

from gomoku_app.game import Position, Record
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.confirm import ConfirmScreen
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.help import HelpScreen
from tests.support.terminal import Terminal
from tests.ui.driving import TIC_TAC_TOE, app_with, at, game, on_screen, played, running, see, until

OPENERS = {
    "menu": GomokuApp.show_menu,
    "library": GomokuApp.show_library,
    "puzzles": GomokuApp.show_puzzles,
    "settings": GomokuApp.show_settings,
    "lesson": GomokuApp.show_lesson,
    "analysis": lambda app: app.open_record(Record(Position.empty(TIC_TAC_TOE))),
    "review": lambda app: app.games.review(),
    "help": lambda app: app.screen.show_help(),
}


async def test_any_screen_can_be_left_while_it_opens():
    app = app_with("a1", TIC_TAC_TOE)
    async with running(app) as pilot:
        for name, opener in OPENERS.items():
            opener(app)
            app.games.go_on()
            await at(pilot, GameScreen)
            await see(pilot, "White to play")
            assert not any(worker.is_running for worker in app.workers), name
        OPENERS["analysis"](app)
        await see(pilot, "Find win")


@pytest.mark.parametrize("name", ["menu", "settings"])
@pytest.mark.parametrize("turns_of_the_loop", [0, 4])
async def test_quitting_while_a_screen_opens(name, turns_of_the_loop):
    app = app_with("a1", TIC_TAC_TOE)
    async with running(app):
        OPENERS[name](app)
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)
        app.exit()
    assert app.return_code == 0


async def test_a_game_left_while_it_opens_is_not_played_unseen():
    def begin(app):
        app.remember(size="3x3", connect=3, starts="computer")
        app.games.play()
        app.show_menu()

    app = GomokuApp(begin)
    async with running(app) as pilot:
        await app.workers.wait_for_complete()
        await pilot.pause()
        assert not game(app).sitting.match.state.moves


@pytest.mark.parametrize(("hint", "dialog"), [("Resign", ConfirmScreen), ("Help", HelpScreen)])
async def test_a_double_click_opens_one_dialog(hint, dialog):
    app = app_with("a1", TIC_TAC_TOE)
    async with running(app) as pilot:
        bar, x = game(app).key_bar, on_screen(app).splitlines()[-1].index(hint)
        for _ in range(2):
            bar.on_click(events.Click(bar, x, 0, 0, 0, 1, False, False, False))
        await at(pilot, dialog)
        assert [type(screen) for screen in app.screen_stack[1:]] == [GameScreen, dialog]
        assert played(app) == "a1"


def test_leaving_and_quitting_in_one_packet():
    with Terminal("play", "--size", "3") as terminal:
        terminal.see("Your turn")
        terminal.send("q\x11")
        assert terminal.wait() == 0


def type_at_once(app, keys):
    names = {"?": "question_mark", ":": "colon", "\r": "enter"}
    for key in keys:
        app.post_message(events.Key(names.get(key, key), key))


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("q2:b2\r", "a1 b2"),
        ("q5q7q2:b2\r", "a1 b2"),
        ("?q:b2\r?q:c3\r", "a1 b2 c3"),
        ("xn:b2\r", "a1 b2"),
        (":b2\r?quq2:c3\r", "a1 c3"),
    ],
)
async def test_keys_typed_ahead_reach_the_next_screen_in_order(keys, moves):
    app = app_with("a1", TIC_TAC_TOE)
    async with running(app) as pilot:
        type_at_once(app, keys)
        await until(pilot, lambda: played(app) == moves)


def test_leaving_the_puzzles_and_playing_in_one_packet():
    with Terminal() as terminal:
        terminal.see("Play")
        terminal.send("5q1")
        terminal.see("Your turn")
