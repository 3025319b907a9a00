from gomoku_app.game import Rule, Rules
from gomoku_app.play.openings import Opening
from gomoku_app.ui.game.result import ResultScreen
from gomoku_app.ui.game.screen import GameScreen
from tests.support.driving import app_at, using


async def test_choices_made_by_mouse_are_remembered():
    async with using(app_at()) as user:
        for text in ["Set up", "Gomoku 15x15", "Tic-tac-toe", "Classic", "Casual"]:
            await user.click(text)
        await user.see("For a relaxed game")
        for text in ["You", "The computer", "Esc  Back"]:
            await user.click(text)
    async with using(app_at()) as user:
        await user.click("Tic-tac-toe against Casual (level 5), who starts")
        await user.until(lambda: user.played)
        assert user.game.state.rules == Rules(3, 3, 3)
        assert [player.bot for player in user.game.state.terms.players] == ["casual", None]


async def test_a_game_shows_only_its_own_choices_and_a_step_back_loses_none(settings_file):
    settings_file.write_text('size = 13\nrule = "renju"\nopening = "swap2"\nclock = "7+1"')
    async with using(app := app_at()) as user:
        before = app.services.settings
        await user.press("s left left")
        await user.see("Tic-tac-toe")
        assert not any(row in user.text for row in ("Rule", "Opening"))
        await user.press("right right up up up right left")
        await user.see("Gomoku 13x13", "Renju", "Swap2", "7+1")
        await user.press("escape")
        assert (app.services.settings.rules, app.services.settings.clock) == (before.rules, "7+1")
        await user.press("s left left escape")
        settings = app.services.settings
        assert (settings.rule, settings.opening) == (Rule.FREESTYLE, Opening.FREE)


async def test_a_custom_board_is_checked_and_used(settings_file):
    settings_file.write_text('size = "3x3"\nconnect = 3')
    async with using(app_at()) as user:
        await user.press("s enter end enter down down right 1")
        await user.see("4 in a row does not fit on a 3x3 board.")
        await user.press("up right 1")
        await user.see("4 in a row on 3x4")
        await user.press("1")
        await user.at(GameScreen)
        assert user.game.state.rules == Rules(3, 4, 4)


async def test_watching_asks_for_both_players(settings_file):
    settings_file.write_text("size = 3\nconnect = 3")
    async with using(app_at()) as user:
        await user.press("s down enter end enter down right right 1")
        assert [player.bot for player in user.game.state.terms.players] == ["club", "classic"]


async def test_taking_turns_changes_sides_each_game_and_each_run(settings_file):
    settings_file.write_text('size = 3\nconnect = 3\nstarts = "alternate"')
    starters = []
    for games in (3, 1):
        async with using(app_at()) as user:
            for _ in range(games):
                await user.press("1")
                starters.append(user.game.state.terms.players[0].bot)
                await user.press("x y")
                await user.at(ResultScreen)
    assert starters == [None, "classic", None, "classic"]


async def test_renjus_openings_come_and_go_with_the_rule():
    async with using(app := app_at()) as user:
        await user.press("s down down down")
        assert "Start from" not in user.text
        await user.press("right right")
        await user.see("Start from")
        await user.press("down right")
        await user.see("Taraguchi-10")
        await user.press("up left escape")
        assert (app.services.settings.rule, app.services.settings.opening) == ("standard", "free")
