from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.learn.exercise import ExerciseScreen
from gomoku_app.ui.learn.today import TodayScreen
from tests.support.driving import app_at, using
from tests.support.learning import day, solve_set


def app_on(number):
    app = app_at()
    app.services.today = lambda: str(day(number))
    return app


async def test_a_whole_day_ends_with_what_improved_and_the_next_brings_back_what_failed():
    async with using(app_on(0)) as user:
        await user.press("4")
        await user.click("I am experienced")
        await user.see("Win by fours", "Mixed set", "Level 11")
        await user.press("enter")
        await user.at(ExerciseScreen)
        await user.press("x x x x x x x")
        await user.see("✓ Lesson")
        await user.press("enter")
        await user.at(ExerciseScreen)
        await user.press("t")
        await solve_set(user)
        await user.press("enter")
        await user.at(GameScreen)
        await user.play("h8")
        await user.see("Your turn")
        await user.press("x y escape")
        await user.at(TodayScreen)
        await user.see(
            "Done for today",
            "Solved 3 of 4",
            "Skipped 6.",
            "More practice before the next lesson: Win by fours.",
            "1 puzzle comes",
        )
        await user.press("escape")
        await user.see("Done for today")
    async with using(app_on(1)) as user:
        await user.see("1 to repeat")
        await user.press("4 enter")
        await solve_set(user)
        await user.see("✓ Repeat", "2 days in a row")


async def test_a_player_who_finds_it_too_easy_can_start_further_on():
    async with using(app_on(0)) as user:
        await user.press("4")
        await user.click("I am new to it")
        await user.see("Five in a row", "Level 2")
        await user.press("s escape")
        await user.see("Level 2")
        await user.click("Too easy or hard?")
        await user.click("I play now and then")
        await user.see("The four-three", "Level 6")
