import pytest

from gomoku_app.ai import Limits
from gomoku_app.ai.levels import AUTO, find_level
from gomoku_app.coach.ideas import Idea
from gomoku_app.game import Rules
from gomoku_app.learning.own_games import latest_games
from gomoku_app.library.library import Library
from gomoku_app.play.terms import Player, TimeControl
from gomoku_app.ui import routes
from gomoku_app.ui.game.after_game import AfterGame
from gomoku_app.ui.game.result import ResultScreen
from gomoku_app.ui.game.screen import GameScreen
from tests.support.driving import YOU_FIRST, SlowBot, app_at, app_with, hold, state_of, using

ABOUT_TO_WIN = "h8 a1 i8 a3 j8 a5 k8 a7"


def opponent(user):
    return next(player.bot for player in user.game.state.terms.players if player.bot)


async def test_a_first_win_counts_shows_no_number_and_offers_the_next_level():
    async with using(app_with(ABOUT_TO_WIN, Rules(), YOU_FIRST)) as user:
        await user.see("· Rated")
        await user.play("l8")
        await user.see("1 rated game so far", "Ready for Level 11 · Club")
        await user.click("Next level")
        await user.at(GameScreen)
        assert opponent(user) == user.app.services.settings.opponent == "club"


@pytest.mark.parametrize("key", ["t", "w", "g enter", "u"])
async def test_any_help_asks_first_and_then_ends_the_rating(key):
    async with using(app_with(ABOUT_TO_WIN + " c12 l8", Rules(), YOU_FIRST)) as user:
        await user.press(key)
        await user.see("this game is not rated")
        await user.press("n")
        await user.see("· Rated")
        await user.press(f"{key} y")
        await user.see("· Not rated")
        await user.press("x y")
        await user.see("Not rated:")
        assert await user.library(Library.results) == []


async def test_threats_that_are_left_on_are_told_from_the_start():
    app = app_with("", Rules(), YOU_FIRST)
    app.services.remember(threats=True)
    async with using(app) as user:
        await user.see("· Not rated", "the threats")


@pytest.mark.parametrize(
    ("level", "limits", "clock", "is_compiled", "is_rated"),
    [
        ("master", Limits(), None, True, True),
        ("master", Limits(0.001), None, True, False),
        ("master", Limits(10), None, True, False),
        ("master", Limits(), TimeControl(5), True, False),
        ("master", Limits(), None, False, False),
        ("level 18", Limits(0.1), None, True, False),
        ("level 18", Limits(3), None, True, True),
        ("classic", Limits(0.001), None, False, True),
    ],
)
async def test_a_level_counts_only_at_its_measured_strength(
    level, limits, clock, is_compiled, is_rated, monkeypatch
):
    monkeypatch.setattr("gomoku_app.ai.analysis.IS_COMPILED", is_compiled)
    app = app_with("", Rules(13, 13), (Player(), Player(bot=level)), time_control=clock)
    app.services.most = limits
    async with using(app) as user:
        await user.see("· Rated" if is_rated else "not at its measured strength")


async def test_hurrying_a_level_that_searches_ends_the_rating(monkeypatch):
    bot = SlowBot()
    monkeypatch.setattr("gomoku_app.ui.game.computer.make_bot", lambda *_, **__: bot)
    app = app_with("h8", Rules(13, 13), (Player(), Player(bot="master")))
    app.services.most = Limits()
    async with using(app) as user:
        await user.until(bot.thinking.is_set)
        user.game.action_hurry()
        await user.see("If you hurry")
        await user.press("y")
        await user.until(bot.stops[0].is_set)
        bot.go.set()
        await user.see("· Not rated")


async def test_auto_starts_low_and_goes_down_after_a_loss():
    app = app_at(routes.Play())
    app.services.remember(opponent=AUTO)
    async with using(app) as user:
        await user.at(GameScreen)
        first = find_level(opponent(user)).number
        assert first <= 4
        await user.play("h8")
        await user.see("Your turn")
        await user.press("x y")
        await user.see("1 rated game so far", "Next:")
        await user.click("Play again")
        await user.until(lambda: find_level(opponent(user)).number < first)


async def test_a_late_takeaway_moves_no_choice_from_under_the_mouse(monkeypatch):
    _asked, go = hold(monkeypatch, "evaluate")
    async with using(app_with(ABOUT_TO_WIN, Rules(), YOU_FIRST)) as user:
        await user.play("l8")
        choices = "Next level", "Review", "Undo"
        before = [await user.find(choice) for choice in choices]
        assert "Its lesson" not in user.text
        go.set()
        await user.see("Its lesson")
        assert [await user.find(choice) for choice in choices] == before


async def test_every_idea_fits_a_small_window_beside_the_most_choices():
    async with using(app_with(ABOUT_TO_WIN, Rules(), YOU_FIRST)) as user:
        await user.play("l8")
        await user.see("Next level", "Its lesson")
        takeaway = user.game.query_one(AfterGame)._takeaway
        for idea in Idea:
            user.screen.show_takeaway(takeaway._replace(idea=idea))
            await user.see(idea.sentence, "Its lesson")


async def test_the_result_gives_one_takeaway_with_a_key_to_try_it_and_one_to_its_lesson():
    state = state_of("h8 e5 i9 f5 h9 h5 o15 g5 d5", Rules(), YOU_FIRST)
    async with using(app_at(routes.Play(state), nodes=20_000)) as user:
        await user.see("At move 7 you missed: The broken three")
        await user.rest()
        assert "broken_three" in (await user.library(latest_games))[0].missed
        await user.press("t")
        await user.see("Try again")
        await user.play("g5")
        await user.see("Solved!")
        await user.press("enter")
        await user.at(ResultScreen)
        await user.click("Its lesson")
        await user.see("The broken three · 1 of")
