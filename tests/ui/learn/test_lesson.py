import pytest

from gomoku_app.coach.chapters import Chapter
from gomoku_app.coach.lesson import Topic, exercises
from gomoku_app.ui import routes
from gomoku_app.ui.learn.chapters import ChaptersScreen
from tests.support.driving import app_at, using


@pytest.fixture
def app():
    return app_at(routes.OpenLesson())


async def test_the_whole_lesson_by_keyboard(app):
    async with using(app) as user:
        await user.press("enter")
        for exercise in exercises():
            assert user.screen.progress.exercise == exercise
            answers = exercise.answers()
            for answer in answers if exercise.topic is Topic.FOULS else answers[-1:]:
                await user.see("Enter Place")
                await user.play(answer)
            await user.press("enter")
        await user.at(ChaptersScreen)
        await user.see("━ ✓")


async def test_by_mouse_a_wrong_move_is_explained(app):
    async with using(app) as user:
        await user.press("enter")
        await user.click_points("g7")
        await user.see("You win!")
        await user.click("Enter  Next")
        await user.click_points("a1")
        await user.see("Not A1. White threatens to win at E5.")
        await user.click_points("c5")
        await user.see("C5 is already taken.")
        await user.click("Hint")
        await user.see("Try E5.")
        await user.click("Previous")
        await user.see("1 of 9")


async def test_a_narrow_window_still_gives_the_task(app):
    async with using(app, size=(44, 20)) as user:
        await user.press("enter")
        await user.press("]")
        await user.see("White has a four. Block it.")


async def test_a_wrong_move_leaves_the_teaching_and_enter_plays_the_hint(app):
    async with using(app) as user:
        await user.press("enter")
        await user.play("a1")
        await user.see("Not A1.", "Black and White take turns")
        await user.press("t enter")
        await user.see("You win!")


async def test_it_opens_at_the_page_where_it_was_left_and_after_the_last_at_the_first():
    for keys, page in [("] ] ] [", 1), ("] ] ] ] ] ] ]", 3), ("", 1)]:
        async with using(app_at(routes.OpenLesson())) as user:
            await user.press("home enter")
            await user.see(f"{page} of 9")
            await user.press(keys)


async def test_a_chapter_teaches_and_is_ticked_off(app):
    async with using(app) as user:
        await user.click("Which end to block")
        for puzzle in Chapter.WHICH_END.puzzles:
            await user.see("A blocked three can still become a four")
            await user.play(puzzle.line[0])
            await user.see("Solved!")
            await user.press("enter")
        await user.see("━ ✓")
