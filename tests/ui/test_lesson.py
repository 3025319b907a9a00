import pytest

from gomoku_app.coach.lesson import Topic, exercises
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.menu import MenuScreen
from tests.support.boards import point
from tests.ui.coached import click_point, said
from tests.ui.driving import at, click_text, on_screen, running, type_point


@pytest.fixture
def app():
    return GomokuApp(GomokuApp.show_lesson)


async def test_the_whole_lesson_by_keyboard(app):
    async with running(app) as pilot:
        for exercise in exercises():
            assert app.screen.exercise == exercise
            answers = exercise.answers()
            for answer in answers if exercise.topic is Topic.FOULS else answers[-1:]:
                assert "Enter Place" in on_screen(app)
                await type_point(pilot, str(answer))
            await pilot.press("enter")
        await at(pilot, MenuScreen)


async def test_by_mouse_a_wrong_move_is_explained(app):
    async with running(app) as pilot:
        await click_point(pilot, point("g7"))
        await said(pilot, "You win!")
        await click_text(pilot, "Enter  Next")
        await click_point(pilot, point("a1"))
        await said(pilot, "Not A1. White threatens to win at E5.")
        await click_point(pilot, point("c5"))
        await said(pilot, "C5 is already taken.")
        await click_text(pilot, "Hint")
        await said(pilot, "Try E5.")
        await click_text(pilot, "Back")
        await said(pilot, "1 of 9")


async def test_a_narrow_window_still_gives_the_task(app):
    async with running(app, size=(44, 20)) as pilot:
        await pilot.press("n")
        await said(pilot, "White has a four. Block it.")
