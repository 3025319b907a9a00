from contextlib import closing

import pytest

from gomoku_app.coach import progress
from gomoku_app.coach.practice import Practice, PuzzleResult
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.library.library import Library
from gomoku_app.ui import routes
from gomoku_app.ui.learn.puzzle import PuzzleScreen
from tests.support.boards import moves, played, point
from tests.support.driving import SMALL, app_at, hold, using

# Black's open three wins at either end. White has one too.
OWN = Puzzle.of(played("d5 c9 e5 d9 f5 f9", SMALL), moves("g5 c5 h5"))


def results(library):
    return Practice.read(library, "").results


def listing(home, puzzle):
    with closing(Library(home / "games.db")) as library:
        progress.keep_own(library, [puzzle])
    return app_at(routes.OpenPuzzles())


@pytest.fixture
def app(home):
    return listing(home, OWN)


async def test_another_win_is_accepted_and_remembered(app):
    async with using(app) as user:
        await user.see("From your games")
        await user.press("end enter")
        await user.play("c5")
        await user.see("1 move to go.")
        await user.play("b5" if user.screen.board.picture.position[point("g5")] else "g5")
        await user.see("Solved!")
    async with using(app_at(routes.OpenPuzzles())) as user:
        await user.see("━ ✓")


async def test_by_mouse_a_wrong_move_is_refuted_and_tried_again(app):
    async with using(app) as user:
        await user.click("From your games")
        await user.at(PuzzleScreen)
        await user.click_points("a1")
        await user.see("A1 leaves White an open four at E9.")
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
        assert await user.library(results) == {OWN.key: PuzzleResult.HELPED}
        await user.click("Enter  Next")
        await user.see("Next for you")


async def test_a_slower_win_is_accepted_and_called_so(home):
    spare_four = Puzzle.of(played("d5 a1 e5 c9 f5 i1 a2 d11 a3 i9 a4 g11", SMALL), OWN.line)
    async with using(listing(home, spare_four)) as user:
        await user.press("end enter")
        await user.play("a6")
        await user.see("That still wins, but more slowly. White answers A5. 2 moves to go.")
        await user.press("u")
        assert user.screen.board.picture.position == spare_four.position


async def test_seeing_the_solution_does_not_solve_it(app):
    async with using(app) as user:
        await user.press("end enter end")
        await user.see("The win: G5 C5 H5")
        await user.press("q")
        await user.see("0 of ")
        assert await user.library(results) == {OWN.key: PuzzleResult.TRIED}


async def test_undo_drops_the_defenders_answer(app, monkeypatch):
    asked, _go = hold(monkeypatch, "loss")
    async with using(app) as user:
        await user.press("end enter")
        await user.play("a1")
        await user.until(asked.is_set)
        await user.press("u")
        await user.rest()
        assert user.screen.board.picture.position == OWN.position
        assert not await user.library(results)


async def test_a_defence_names_the_threat_and_a_clean_solution_earns_a_rating():
    async with using(app_at(routes.OpenPuzzles(), nodes=20_000)) as user:
        await user.click("Defence")
        await user.see("Find a move that does not lose.")
        first = user.screen.attempt.puzzle
        await user.play(first.line[0])
        await user.see("Solved!", "Puzzle rating")
        await user.press("enter")
        second = user.screen.attempt.puzzle
        assert second.is_defence and second.rating > first.rating
        await user.play(second.position.legal_points()[0])
        await user.see("leaves", "(-")
        await user.press("enter end")
        await user.see(f"What holds: {str(second.line[0]).upper()}")


async def test_a_file_of_positions_is_a_set(tmp_path):
    path = tmp_path / "my problems.sgf"
    path.write_text("(;SZ[9]AB[de][ee][fe]AW[aa][ca][ia]PL[B];B[ge])(;SZ[9];B[ee];W[ed])")
    async with using(app_at(routes.OpenPuzzles())) as user:
        await user.press("i")
        await user.paste(str(path))
        await user.press("enter")
        await user.see("my problems.sgf", "1 of 2", "Black plays and wins in 2 moves.")
        await user.press("]")
        await user.see("2 of 2", "Find a good move")
