"""Input that arrives faster than screens open, as it does over a slow link."""

import asyncio

import pytest

from gomoku_app.game import Position, Record
from gomoku_app.ui import routes
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.help import HelpScreen
from gomoku_app.ui.game.screen import GameScreen
from tests.support.driving import TIC_TAC_TOE, YOU_FIRST, app_at, app_with, state_of, using
from tests.support.terminal import Terminal

RECORD = Record(Position.empty(TIC_TAC_TOE))
ROUTES = {
    "menu": routes.Back,
    "set-up": routes.SetUpGame,
    "library": routes.OpenLibrary,
    "puzzles": routes.OpenPuzzles,
    "settings": routes.OpenSettings,
    "lesson": routes.OpenLessons,
    "analysis": lambda: routes.Analyse(RECORD),
    "review": lambda: routes.ReviewGame(RECORD),
}


async def test_any_screen_can_be_left_while_it_opens():
    async with using(app_with("a1", TIC_TAC_TOE)) as user:
        for route in ROUTES.values():
            await user.post(route(), routes.Continue())
            await user.at(GameScreen)
            await user.see("O to play")
            await user.rest()
        await user.post(ROUTES["analysis"]())
        await user.see("Find win")


@pytest.mark.parametrize("name", ["menu", "settings"])
@pytest.mark.parametrize("turns_of_the_loop", [0, 4])
async def test_quitting_while_a_screen_opens(name, turns_of_the_loop):
    async with using(app := app_with("a1", TIC_TAC_TOE)):
        app.post_message(ROUTES[name]())
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)
        app.exit()
    assert app.return_code == 0


async def test_a_game_left_while_it_opens_is_not_played_unseen():
    game = routes.Play(state_of("", TIC_TAC_TOE, YOU_FIRST[::-1]))
    async with using(app_at(game, routes.Back())) as user:
        await user.rest()
        assert not user.game.session.state.moves


@pytest.mark.parametrize(("hint", "dialog"), [("Resign", ConfirmScreen), ("Help", HelpScreen)])
async def test_a_double_click_opens_one_dialog(hint, dialog):
    async with using(app_with("a1", TIC_TAC_TOE)) as user:
        await user.click(hint, times=2)
        assert [type(screen) for screen in user.app.screen_stack[1:]] == [GameScreen, dialog]
        assert user.played == "a1"


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("q2:b2\r", "a1 b2"),
        ("q5q6q2b2\r", "a1 b2"),
        ("?q:b2\r?q:c3\r", "a1 b2 c3"),
        ("xn:b2\r", "a1 b2"),
        (":b2\r?qq2c3\r", "a1 b2 c3"),
        (":2,2\r", "a1 b2"),
        ("uu", ""),
        ("q\r:c3\r", "c3"),
        ("q61\rb2\r", "a1 b2"),
    ],
)
async def test_keys_typed_ahead_reach_the_next_screen_in_order(keys, moves):
    app = app_with("a1", TIC_TAC_TOE)
    app.services.remember(size="3", connect=3, opponent="person")
    async with using(app) as user:
        user.send(keys)
        await user.post()
        assert user.played == moves


async def test_a_paste_that_arrives_as_keys_loses_no_game_and_no_move():
    async def paste(text):
        user.send(text)
        await user.post()
        if isinstance(user.screen, ConfirmScreen):
            await user.press("n")

    async with using(app_with("a1", TIC_TAC_TOE)) as user:
        for text in ("xy", "xY", "xk\r", "xk ", "up", "you, too", "Relax, you may lose\rxy"):
            await paste(text)
            assert (user.played, user.game.state.outcome) == ("a1", None)
        await user.post(routes.OpenLibrary())
        await user.see("1 game")
        for text in ("dy", "dk\r"):
            await paste(text)
        await user.rest()
        assert await user.library(lambda library: library.count()) == 1


async def test_a_question_that_a_paste_opened_can_still_be_answered():
    async with using(app_with("a1", TIC_TAC_TOE)) as user:
        user.send("xy")
        await user.told("arrived at once")
        await user.press("y")
        await user.see("resigned")


def test_changing_screens_and_quitting_in_one_packet():
    with Terminal() as terminal:
        terminal.see("Play")
        terminal.send("52q1")
        terminal.see("Your turn")
        terminal.send("q\x11")
        assert terminal.wait() == 0
