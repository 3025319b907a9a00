import gc

from textual._styles_cache import StylesCache

from gomoku_app.game import Rules
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.result import ResultScreen
from tests.ui.driving import at, click_text, game, played, running, see, until


async def test_one_plays_the_default_game():
    app = GomokuApp()
    async with running(app) as pilot:
        await pilot.press("1")
        await at(pilot, GameScreen)
        assert game(app).state.rules == Rules(15, 15, 5)
        assert [player.bot for player in game(app).state.terms.players] == [None, "classic"]


async def test_a_key_that_means_nothing_says_what_to_press_and_zero_exits():
    app = GomokuApp()
    async with running(app) as pilot:
        await pilot.press("z")
        await see(pilot, "Press 1 to play or 0 to exit.")
        await pilot.press("0")
        assert app.return_code == 0


async def test_choices_made_by_mouse_are_remembered():
    async with running(GomokuApp()) as pilot:
        for text in ["Gomoku 15x15", "Tic-tac-toe", "Classic", "Casual", "You", "The computer"]:
            await click_text(pilot, text)
        await see(pilot, "For someone who knows the rules")
    app = GomokuApp()
    async with running(app) as pilot:
        await click_text(pilot, "Play")
        await at(pilot, GameScreen)
        await until(pilot, lambda: played(app))
        assert game(app).state.rules == Rules(3, 3, 3)
        assert [player.bot for player in game(app).state.terms.players] == ["casual", None]


async def test_a_custom_board_is_checked_and_used(home):
    home.mkdir()
    (home / "settings.toml").write_text('size = "3x3"\nconnect = 3')
    app = GomokuApp()
    async with running(app) as pilot:
        await click_text(pilot, "Tic-tac-toe")
        await click_text(pilot, "Custom...")
        await see(pilot, "In a row")
        await pilot.press("down", "down", "right", "1")
        await see(pilot, "4 in a row does not fit on a 3x3 board.")
        await pilot.press("up", "right", "1")
        await see(pilot, "4 in a row on 3x4")
        await pilot.press("1")
        await at(pilot, GameScreen)
        assert game(app).state.rules == Rules(3, 4, 4)


async def test_alternating_changes_sides_each_game_and_each_run(home):
    home.mkdir()
    (home / "settings.toml").write_text('size = 3\nconnect = 3\nstarts = "alternate"')
    starters = []
    for games in (3, 1):
        app = GomokuApp()
        async with running(app) as pilot:
            for _ in range(games):
                await pilot.press("1")
                await at(pilot, GameScreen)
                starters.append(game(app).state.terms.players[0].bot)
                await pilot.press("x", "y")
                await at(pilot, ResultScreen)
    assert starters == [None, "classic", None, "classic"]


async def test_closed_screens_leave_nothing_of_what_they_drew():
    def caches():
        gc.collect()
        return sum(isinstance(each, StylesCache) for each in gc.get_objects())

    async with running(GomokuApp()) as pilot:
        counts = []
        for _ in range(4):
            await pilot.press("question_mark")
            await see(pilot, "Close")
            await pilot.press("escape")
            await pilot.pause()
            counts.append(caches())
    assert counts[-1] <= counts[1]
