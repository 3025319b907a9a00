import pytest
from textual.widgets import Button

from gomoku_app.game import Rules
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.menu import MenuScreen
from gomoku_app.ui.screens.result import ResultScreen
from tests.support.boards import point
from tests.ui.driving import (
    TIC_TAC_TOE,
    YOU_FIRST,
    app_with,
    at,
    click_text,
    game,
    on_screen,
    played,
    running,
    see,
    type_point,
    until,
)


async def test_a_whole_game_by_mouse():
    app = app_with()
    async with running(app) as pilot:
        assert len(game(app).board.walk_children(Button)) == 99
        for name in ["a1", "a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1"]:
            await pilot.click(f"#{name}")
        await see(pilot, "5 in a row, A1 to E1.")
        assert isinstance(app.screen, ResultScreen)
        assert "Black wins" in on_screen(app)
        assert "9 moves" in on_screen(app)
        assert "●──●──●──●──●" in on_screen(app)
        await click_text(pilot, "Play again")
        await see(pilot, "Move 1 ")


async def test_a_whole_game_by_keys():
    app = app_with(rules=TIC_TAC_TOE)
    async with running(app) as pilot:
        keys = "enter h h space k k enter right enter j j enter left enter l l enter"
        await pilot.press(*keys.split())
        await at(pilot, ResultScreen)
        assert played(app) == "b2 a2 a3 b3 b1 a1 c1"
        assert "Black wins" in on_screen(app)


async def test_a_whole_game_by_typing_ends_in_a_draw():
    app = app_with(rules=TIC_TAC_TOE)
    async with running(app) as pilot:
        for text in ["b2", "A1", "1 3", "3,1", "b1", "b3", "c2", "a2", "c3"]:
            await type_point(pilot, text)
        await see(pilot, "The board is full.")
        assert played(app) == "b2 a1 a3 c1 b1 b3 c2 a2 c3"


async def test_the_computer_answers_says_why_and_wins():
    app = app_with("e5 a1 f5 a9", players=YOU_FIRST)
    async with running(app, size=(100, 24)) as pilot:
        await type_point(pilot, "d5")
        await see(pilot, "blocks your")
        while not game(app).state.outcome:
            count = len(game(app).state.moves)
            await pilot.click(f"#{game(app).state.position.legal_points()[::2][-1]}")
            await until(pilot, lambda n=count: len(game(app).state.moves) > n)
            await until(pilot, lambda: game(app).state.to_act != 1)
        await see(pilot, "Computer wins")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("e5", "E5 is already taken."),
        ("z9", "Z9 is off the board, which runs from A1 to I11."),
        ("0 4", "0 4 is off the board"),
        ("[b]x", '"[b]x" is not a point.'),
    ],
)
async def test_a_bad_point_is_named_and_the_turn_stays(text, message):
    app = app_with("e5 a1", players=YOU_FIRST)
    async with running(app) as pilot:
        await type_point(pilot, text)
        await see(pilot, message)
        assert played(app) == "e5 a1"
        assert "Your turn" in on_screen(app)


async def test_only_the_left_button_places_and_the_mouse_shows_a_ghost():
    app = app_with()
    async with running(app) as pilot:
        stones = on_screen(app).count("●")
        await pilot.hover("#c3")
        await pilot.click("#c3", button=3)
        await until(pilot, lambda: on_screen(app).count("●") == stones + 1)
        assert played(app) == ""
        await pilot.hover("#heading")
        await until(pilot, lambda: on_screen(app).count("●") == stones)


async def test_undo_and_redo_go_by_whole_turns_against_the_computer():
    app = app_with("e5 a1 f5 a9", players=YOU_FIRST)
    async with running(app) as pilot:
        await pilot.press("u")
        assert played(app) == "e5 a1"
        await pilot.press("u", "u")
        await see(pilot, "no move of yours")
        await pilot.press("r", "r")
        assert played(app) == "e5 a1 f5 a9"


async def test_undo_goes_by_single_moves_between_two_people():
    app = app_with("e5 a1 f5")
    async with running(app) as pilot:
        await click_text(pilot, "Undo")
        assert played(app) == "e5 a1"


@pytest.mark.parametrize(
    ("keys", "left"), [("u", ""), ("x y", "e6"), ("q", "e6"), ("x y 1", "")], ids=str
)
async def test_a_late_answer_is_dropped(slow_bot, keys, left):
    app = app_with(players=YOU_FIRST)
    async with running(app) as pilot:
        await pilot.press("enter")
        await until(pilot, slow_bot.thinking.is_set)
        assert "(●)" in on_screen(app)
        for key in keys.split():
            await pilot.press(key)
            await pilot.pause()
        assert slow_bot.stops[0].is_set()
        slow_bot.go.set()
        await app.workers.wait_for_complete()
        await pilot.pause()
        assert played(app) == left


async def test_the_cursor_and_help_work_while_the_computer_thinks(slow_bot):
    app = app_with("e5", players=YOU_FIRST)
    async with running(app) as pilot:
        await until(pilot, slow_bot.thinking.is_set)
        await pilot.press("left", "enter")
        await see(pilot, "D6  It is not your turn.")
        await pilot.press("question_mark")
        await see(pilot, "Move the cursor")
        slow_bot.go.set()
        await until(pilot, lambda: played(app) == "e5 a1")


async def test_stray_keys_do_not_end_a_game():
    app = app_with("e5 a1")
    async with running(app) as pilot:
        await pilot.press("x", "enter", "escape", "0", "1", "n", "y", "q")
        await at(pilot, MenuScreen)
        await pilot.press("2")
        await at(pilot, GameScreen)
        assert played(app) == "e5 a1"
        assert not game(app).state.outcome


async def test_the_score_runs_on_and_a_taken_back_win_leaves_it():
    app = app_with("a1 a2 b1 b2", TIC_TAC_TOE)
    async with running(app) as pilot:
        for key in "u2":
            await type_point(pilot, "c1")
            await at(pilot, ResultScreen)
            await pilot.press(key)
            await at(pilot, GameScreen)
        assert [player.name for player in game(app).state.terms.players] == ["Player 2", "Player 1"]
        await pilot.press("x", "y")
        await see(pilot, "Black resigned.")
        await see(pilot, "Player 1          2")


async def test_19x19_fits_80x24_whole():
    app = app_with(rules=Rules(19, 19))
    async with running(app) as pilot:
        await see(pilot, "R S")
        assert game(app).board.view.is_whole
        assert all(text in on_screen(app) for text in ("19 ┌", " 1 └", "J10", "? Help", "Move 1"))


async def test_a_board_too_large_scrolls_and_any_size_keeps_the_game():
    app = app_with("a1 v22", Rules(22, 22))
    async with running(app, size=(30, 12)) as pilot:
        board = game(app).board
        board.move_cursor(-30, -30)
        await see(pilot, " 1[●]")
        await pilot.click("#b2")
        for size in [(1, 1), (5, 3), (200, 4), (3, 60), (130, 50)]:
            await pilot.resize_terminal(*size)
        await until(pilot, lambda: board.view.cell[:2] == (4, 2))
        assert played(app) == "a1 v22 b2"
        assert board.cursor == point("b2")


async def test_a_game_on_another_board_gets_a_button_for_each_point():
    app = GomokuApp()
    async with running(app) as pilot:
        for keys, count in [("right right right 1", 9), ("right right 1", 25), ("right left 1", 9)]:
            await at(pilot, MenuScreen)
            for key in keys.split():
                await pilot.press(key)
            await at(pilot, GameScreen)
            await until(pilot, lambda n=count: len(game(app).board.walk_children(Button)) == n)
            await pilot.click("#c3")
            await until(pilot, lambda: played(app).startswith("c3 "))
            await pilot.press("q")
