import time

import pytest
from textual import events
from textual.widgets import Button

from gomoku_app.game import Rules
from gomoku_app.ui.game.result import ResultScreen
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.menu.screen import MenuScreen
from tests.support.boards import point
from tests.support.driving import SMALL, TIC_TAC_TOE, YOU_FIRST, app_at, app_with, using


async def test_a_whole_game_by_mouse():
    async with using(app_with()) as user:
        assert len(user.game.board.walk_children(Button)) == 99
        await user.click_points("a1 a2 b1 b2 c1 c2 d1 d2 e1")
        await user.see("5 in a row, A1 to E1.", "Black wins", "9 moves")
        assert isinstance(user.screen, ResultScreen)
        assert not user.screen.query_one("#box").region.overlaps(user.game.board.region)
        await user.click_points("c5")
        assert isinstance(user.screen, ResultScreen)
        await user.click("Play again")
        await user.see("Move 1 ")


async def test_a_whole_game_of_tic_tac_toe_by_keys_speaks_of_x_and_o():
    async with using(app_with(rules=TIC_TAC_TOE)) as user:
        await user.see("X to play", "Three in a row wins.")
        assert "Freestyle" not in user.text
        await user.press("enter h h space k k enter right enter j j enter left enter l l enter")
        await user.see("X wins")
        assert user.played == "b2 a2 a3 b3 b1 a1 c1"
        assert "Black" not in user.text


async def test_a_whole_game_by_typing_ends_in_a_draw():
    async with using(app_with(rules=TIC_TAC_TOE)) as user:
        await user.play("b2", "A1", "1 3", "3,1", "b1", "b3", "c2", "a2", "c3")
        await user.see("The board is full.")
        assert user.played == "b2 a1 a3 c1 b1 b3 c2 a2 c3"


async def test_the_computer_answers_says_why_and_wins():
    async with using(app_with("e5 a1 f5 a9", players=YOU_FIRST)) as user:
        await user.play("d5")
        await user.see("which blocks your")
        while not user.game.state.outcome:
            await user.play(user.game.state.position.legal_points()[::2][-1])
            await user.until(lambda: user.game.state.to_act != 1)
        await user.see("Computer wins")


async def test_the_computers_stone_does_not_land_with_yours():
    app = app_with(players=YOU_FIRST)
    app.services.reply_seconds = 0.3
    async with using(app) as user:
        began = time.monotonic()
        await user.press("enter")
        await user.until(lambda: len(user.game.state.moves) == 2)
        assert time.monotonic() - began >= 0.3


async def test_a_bad_point_is_named_and_the_turn_stays():
    async with using(app_with("e5 a1", players=YOU_FIRST)) as user:
        for text, message in [
            ("e5", "E5 is already taken."),
            ("z9", "Z9 is off the board, which runs from A1 to I11."),
            ("0 4", "0 4 is off the board"),
            ("[b]x", '"[b]x" is not a point.'),
        ]:
            await user.play(text)
            await user.see(message, "Your turn")
            assert user.played == "e5 a1"


async def test_only_the_left_button_places_and_a_double_click_places_once():
    async with using(app_with()) as user:
        await user.click_points("c3", button=3)
        assert (user.played, user.game.board.mouse) == ("", point("c3"))
        await user.mouse((0, 0), events.MouseMove)
        await user.until(lambda: user.game.board.mouse is None)
        await user.click_points("c3", times=2)
        assert user.played == "c3"
        assert not user.game.status.message


async def test_undo_and_redo_go_by_whole_turns_and_are_offered_only_when_possible():
    async with using(app_with("e5 a1 f5 a9", players=YOU_FIRST)) as user:
        assert "Undo" in user.key_bar
        assert "Redo" not in user.key_bar
        await user.press("u")
        assert user.played == "e5 a1"
        await user.press("u u")
        await user.see("no move of yours", "Redo")
        assert "Undo" not in user.key_bar
        await user.press("r r")
        assert user.played == "e5 a1 f5 a9"


async def test_undo_goes_by_single_moves_between_two_people():
    async with using(app_with("e5 a1 f5")) as user:
        await user.click("Undo")
        assert user.played == "e5 a1"


@pytest.mark.parametrize(
    ("keys", "left"), [("u", ""), ("x y", "e6"), ("q", "e6"), ("x y 1", "")], ids=str
)
async def test_a_late_answer_is_dropped(slow_bot, keys, left):
    async with using(app_with(players=YOU_FIRST)) as user:
        await user.press("enter")
        await user.until(slow_bot.thinking.is_set)
        await user.see("You played E6.")
        await user.press(keys)
        assert slow_bot.stops[0].is_set()
        slow_bot.go.set()
        await user.rest()
        assert user.played == left


async def test_the_cursor_and_help_work_while_the_computer_thinks(slow_bot):
    async with using(app_with("e5", players=YOU_FIRST)) as user:
        await user.until(slow_bot.thinking.is_set)
        assert "Place" not in user.key_bar
        await user.press("left enter")
        await user.see("D6  It is not your turn.")
        await user.press("?")
        await user.see("Move the cursor")
        slow_bot.go.set()
        await user.until(lambda: user.played == "e5 a1")


async def test_stray_keys_and_esc_do_not_end_a_game():
    async with using(app_with("e5 a1")) as user:
        await user.press("x enter 0 1 n y escape escape escape")
        await user.at(MenuScreen)
        await user.see("Gomoku 9x11, 2 moves")
        await user.press("2")
        await user.at(GameScreen)
        assert user.played == "e5 a1"
        assert not user.game.state.outcome


async def test_the_score_runs_on_and_a_taken_back_win_leaves_it():
    async with using(app_with("a1 a2 b1 b2", TIC_TAC_TOE)) as user:
        for key in "u2":
            await user.play("c1")
            await user.at(ResultScreen)
            await user.press(key)
            await user.at(GameScreen)
        assert [player.name for player in user.game.state.terms.players] == ["Player 2", "Player 1"]
        await user.press("x y")
        await user.see("X resigned.", "Player 1          2")


async def test_19x19_fits_80x24_whole():
    async with using(app_with(rules=Rules(19, 19))) as user:
        await user.see("R S", "19", "J10", "? Help", "Move 1")
        assert user.game.board.view.is_whole


async def test_a_board_too_large_scrolls_and_any_size_keeps_the_game():
    async with using(app_with("a1 v22", Rules(22, 22)), size=(30, 12)) as user:
        board = user.game.board
        board.move_cursor(-30, -30)
        await user.until(lambda: point("a1") in board.view)
        await user.rest()
        await user.click_points("b2")
        for size in [(1, 1), (5, 3), (200, 4), (3, 60), (130, 50)]:
            await user.resize(*size)
        await user.until(lambda: board.view.is_whole and board.view.cell.height == 2)
        assert user.played == "a1 v22 b2"
        assert board.cursor == point("b2")


async def test_a_game_on_another_board_gets_a_button_for_each_point():
    async with using(app_at()) as user:
        for size in (3, 5, 3):
            user.app.services.remember(size=str(size), connect=3)
            await user.press("1")
            await user.until(lambda n=size: len(user.game.board.walk_children(Button)) == n * n)
            await user.click_points("c3")
            await user.until(lambda: user.played.startswith("c3 "))
            await user.press("escape")


async def test_a_narrow_window_says_whose_turn_it_is_and_the_result():
    async with using(app_with("a1 a2 b1 b2 c1 c2 d1 d2", SMALL), size=(40, 16)) as user:
        await user.see("Black to play · Player 2 played D2.")
        await user.play("e1")
        await user.see("Black wins", "1 Play again")
