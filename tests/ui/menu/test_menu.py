import gc

from textual._styles_cache import StylesCache

from gomoku_app.game import Rules
from gomoku_app.ui import routes
from gomoku_app.ui.game.screen import GameScreen
from tests.support.driving import app_at, using


async def test_one_plays_the_game_that_its_line_names():
    async with using(app_at()) as user:
        await user.see("Gomoku 15x15 against Classic")
        await user.press("1")
        await user.at(GameScreen)
        assert user.game.state.rules == Rules(15, 15, 5)
        assert [player.bot for player in user.game.state.terms.players] == [None, "classic"]


async def test_it_is_one_list_with_no_gap_in_its_numbers_and_arrows_change_nothing():
    async with using(app := app_at()) as user:
        keys = [line.split()[0] for line in user.text.splitlines() if line.strip()][-8:-1]
        assert keys == list("1234560")
        before = app.services.settings
        await user.press("right left z")
        await user.see("Press 1 to play or 0 to exit")
        assert (app.services.settings, user.screen.is_modal) == (before, False)
        await user.press("2")
        await user.told("There is no unfinished game")
        await user.press("up enter")
        assert app.return_code == 0


async def test_zero_exits():
    async with using(app := app_at()) as user:
        await user.press("0")
        assert app.return_code == 0


async def test_a_double_click_on_play_places_no_stone(settings_file):
    settings_file.write_text('size = 5\nconnect = 3\nopponent = "person"')
    async with using(app_at()) as user:
        place = await user.find("in a row on 5x5")
        await user.click_at(place, times=2)
        await user.at(GameScreen)
        assert user.played == ""
        await user.click_at(place)
        assert len(user.game.state.moves) == 1


async def test_continue_finds_the_game_of_an_earlier_run(settings_file):
    settings_file.write_text('size = 5\nconnect = 3\nopponent = "person"')
    async with using(app_at()) as user:
        await user.type("1a1\r")
    async with using(app_at()) as user:
        await user.click("3 in a row on 5x5, 1 move")
        await user.at(GameScreen)
        assert user.played == "a1"


async def test_closed_screens_leave_nothing_of_what_they_drew():
    def caches():
        gc.collect()
        return sum(isinstance(each, StylesCache) for each in gc.get_objects())

    async with using(app_at()) as user:
        counts = []
        for _ in range(4):
            await user.press("?")
            await user.see("Take turns")
            await user.press("escape")
            await user.rest()
            counts.append(caches())
    assert counts[-1] <= counts[1]


async def test_a_second_page_leads_on_by_mouse_and_back_by_zero():
    async with using(app := app_at()) as user:
        await user.press("5 0")
        await user.click("More")
        await user.click("Settings")
        await user.see("Theme")
        assert app.return_code is None and user.screen.IS_MENU is False


async def test_the_palette_finds_a_screen_by_its_name_from_any_other():
    async with using(app_at(routes.OpenSettings())) as user:
        await user.press("ctrl+p")
        await user.type("Progress")
        await user.see("what to practise")
        await user.press("enter")
        await user.see("not placed yet")
        await user.press("escape")
        assert user.screen.IS_MENU
