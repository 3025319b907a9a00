"""A typed point is played as typed, on every column."""

from string import ascii_lowercase

import pytest

from gomoku_app.game import Rule, Rules
from gomoku_app.ui.menu.screen import MenuScreen
from tests.support.boards import point
from tests.support.driving import app_with, using


async def test_every_column_without_a_colon():
    names = [f"{letter}{3 * n % 22 + 1}" for n, letter in enumerate(ascii_lowercase[:22])]
    async with using(app_with("v1 u1", Rules(22, 22, rule=Rule.RENJU)), (100, 30)) as user:
        await user.type("".join(f"{name}\r" for name in names))
        assert user.played.split() == ["v1", "u1", *names]
        assert not user.game.aids


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("j\r", "e5"),
        ("jh10\r", "h10"),
        ("h8 ", "h8"),
        ("D4\r", "d4"),
        ("ｄ４\r", "d4"),
        ("：３，４\r", "c4"),
        ("3 4\r", "c4"),
        ("d44\x7f\r", "d4"),
        ("d4\x1b\r", "e6"),
        ("cd4\r", "d4"),
        ("d4e5\r", ""),
    ],
)
async def test_what_keys_play(keys, played):
    async with using(app_with()) as user:
        await user.type(keys)
        assert user.played == played


async def test_what_is_typed_is_shown_and_the_step_of_its_letter_is_taken_back():
    async with using(app_with()) as user:
        await user.type("h")
        assert user.game.board.cursor == point("d6")
        await user.type("10")
        await user.see("H10", "Enter plays it")
        assert (user.game.board.cursor, user.game.board.preview) == (point("e6"), point("h10"))


async def test_a_command_whose_letter_is_a_column_waits_for_enter_and_says_so():
    async with using(app_with("a1", Rules(19, 5))) as user:
        await user.type("r")
        await user.type("\r")
        await user.see("There is nothing to redo.")
        await user.type("q")
        await user.see("Press Enter for Back")
        await user.type("\r")
        await user.at(MenuScreen)


@pytest.mark.parametrize("keys", ["j10\r", "b2\r", "a1 "])
async def test_a_point_typed_as_the_game_ends_does_not_sweep_the_result_away(keys):
    async with using(app_with("a1 a2 b1 b2 c1 c2 d1 d2 e1")) as user:
        await user.until(lambda: user.app.focused)
        await user.type(keys)
        assert user.game.state.outcome and user.screen.is_modal
        await user.type("1")
        await user.until(lambda: not user.played)
