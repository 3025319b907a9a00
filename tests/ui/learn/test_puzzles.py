from contextlib import closing
from dataclasses import replace

import pytest

from gomoku_app.coach.ideas import Idea
from gomoku_app.learning.own_games import keep_puzzles
from gomoku_app.learning.tries import Grade, tries_in
from gomoku_app.library.library import Library
from gomoku_app.ui import routes
from gomoku_app.ui.learn.exercise import ExerciseScreen
from tests.support.boards import played, point
from tests.support.driving import SMALL, app_at, using
from tests.support.learning import OPEN_THREE, solve_set


def grades(library):
    return [tried.grade for tried in tries_in(library)]


def listing(home, puzzle):
    with closing(Library(home / "games.db")) as library:
        keep_puzzles(library, [puzzle])
    return app_at(routes.OpenPuzzles())


@pytest.fixture
def app(home):
    return listing(home, OPEN_THREE)


async def test_another_win_is_accepted_and_remembered(app):
    async with using(app) as user:
        await user.click("From your games")
        await user.at(ExerciseScreen)
        await user.play("c5")
        await user.see("Solved!", "White cannot stop five now.")
        await user.press("enter")
        await user.see("1 solved")


async def test_by_mouse_a_wrong_move_is_answered_on_the_board_and_tried_again(app):
    async with using(app) as user:
        await user.click("From your games")
        await user.at(ExerciseScreen)
        await user.click_points("a1")
        await user.see("A1 leaves White an open four at E9.")
        assert list(user.screen.board.picture.threats) == [point("e9")]
        await user.click("Show more")
        assert user.screen.board.picture.labels[point("e9")] == "2"
        await user.click("Enter  Try again")
        await user.click("Hint")
        assert user.screen.board.picture.lit == {point(name) for name in ("d5", "e5", "f5")}
        await user.click("t Hint")
        await user.see("Play G5.")
        await user.click_points("g5")
        await user.see("Solved.")
        assert await user.library(grades) == [Grade.FAILED, Grade.HELPED]


async def test_a_slower_way_to_a_short_win_is_no_failure_and_is_taken_back(home):
    position = played("d5 a1 e5 c9 f5 i1 a2 d11 a3 i9 a4 g11", SMALL)
    async with using(listing(home, replace(OPEN_THREE, position=position))) as user:
        await user.click("From your games")
        await user.at(ExerciseScreen)
        await user.play("a6")
        await user.see("That wins too, but more slowly.", "Win in 2")
        await user.play("g5")
        await user.see("Solved!")
        assert await user.library(grades) == [Grade.SOLVED]


async def test_seeing_the_solution_fails_a_puzzle_and_skipping_does_not():
    async with using(app_at(routes.Practise(Idea.FOUR_THREE))) as user:
        await user.at(ExerciseScreen)
        await user.press("x s")
        await user.see("It makes a four-three.", "2 of 5")
        assert await user.library(grades) == [Grade.SKIPPED, Grade.FAILED]


async def test_a_lesson_is_stepped_through_solved_and_ticked():
    async with using(app_at(routes.OpenLessons())) as user:
        await user.click("The open three")
        await user.see("Example · 1/3", "That is an open three.")
        await user.press("right right left")
        await user.see("Example · 2/3")
        await solve_set(user)
        await user.see("✓ The open three", "1 of 29 done")


async def test_a_file_of_positions_is_a_set(tmp_path):
    path = tmp_path / "my problems.sgf"
    path.write_text("(;SZ[9]AB[de][ee][fe]AW[aa][ca][ia]PL[B];B[ge])(;SZ[9];B[ee];W[ed])")
    async with using(app_at(routes.OpenPuzzles())) as user:
        await user.press("i")
        await user.paste(str(path))
        await user.press("enter")
        await user.see("my problems.sgf", "1 of 2", "Black plays and wins in 2 moves.")
        await user.press("x")
        await user.see("2 of 2", "Find a good move")
