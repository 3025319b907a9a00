from contextlib import closing

import pytest

from gomoku_app.coach import progress
from gomoku_app.coach.progress import PuzzleResult
from gomoku_app.coach.puzzles import Puzzle, shipped
from gomoku_app.library.library import Library
from gomoku_app.ui import routes
from gomoku_app.ui.learn.puzzle import PuzzleScreen
from tests.support.boards import moves, played, point
from tests.support.driving import SMALL, app_at, hold, using

# Black's open three wins at either end. White has one too.
OWN = Puzzle.of(played("d5 c9 e5 d9 f5 f9", SMALL), moves("g5 c5 h5"))


def listing(home, puzzle):
    with closing(Library(home / "games.db")) as library:
        progress.keep_own(library, [puzzle])
    return app_at(routes.OpenPuzzles())


@pytest.fixture
def app(home):
    return listing(home, OWN)


async def test_another_win_is_accepted_and_the_list_shows_what_is_next(app):
    async with using(app) as user:
        await user.see("From your games", "› 1 Win in 2 next")
        await user.press("enter")
        await user.play("c5")
        await user.see("1 move to go.")
        await user.play("b5" if user.screen.board.picture.position[point("g5")] else "g5")
        await user.see("Solved!")
    async with using(app_at(routes.OpenPuzzles())) as user:
        await user.see(f"1 of {len(shipped()) + 1} solved", "✓ 1 Win in 2 solved", "1/1")
        await user.press("enter")
        assert user.screen.attempt.puzzle == shipped()[0]


async def test_by_mouse_a_wrong_move_is_refuted_and_tried_again(app):
    async with using(app) as user:
        await user.click("Win in 2")
        await user.at(PuzzleScreen)
        await user.click_points("a1")
        await user.see("A1 loses: White can force a win, starting at E9.")
        assert user.screen.board.picture.labels[point("e9")] == "2"
        await user.click("Enter  Try again")
        await user.click("Hint")
        await user.see("Look at D5 E5 F5.")
        await user.click("t Hint")
        await user.see("Play G5. It makes an open four.")
        await user.click_points("g5")
        await user.see("Right. White answers C5.")
        await user.click_points("h5")
        await user.see("Solved, with help.")
        assert await user.library(progress.results) == {OWN.key: PuzzleResult.HELPED}
        await user.click("Enter  Next")
        assert user.screen.board.picture.position == shipped()[0].position


async def test_a_slower_win_is_accepted_and_called_so(home):
    spare_four = Puzzle.of(played("d5 a1 e5 c9 f5 i1 a2 d11 a3 i9 a4 g11", SMALL), OWN.line)
    async with using(listing(home, spare_four)) as user:
        await user.press("enter")
        await user.play("a6")
        await user.see("That still wins, but more slowly. White answers A5. 2 moves to go.")
        await user.press("u")
        assert user.screen.board.picture.position == spare_four.position


async def test_seeing_the_solution_does_not_solve_it(app):
    async with using(app) as user:
        await user.press("enter end")
        await user.see("The win: G5 C5 H5")
        await user.press("q")
        await user.see("0 of ")
        assert await user.library(progress.results) == {OWN.key: PuzzleResult.TRIED}


async def test_undo_drops_the_defenders_answer(app, monkeypatch):
    asked, _go = hold(monkeypatch, "loss")
    async with using(app) as user:
        await user.press("enter")
        await user.play("a1")
        await user.until(asked.is_set)
        await user.press("u")
        await user.rest()
        assert user.screen.board.picture.position == OWN.position
        assert not await user.library(progress.results)
