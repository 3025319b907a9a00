import pytest

from gomoku_app.ai import Limits
from gomoku_app.coach import progress
from gomoku_app.coach.progress import PuzzleResult
from gomoku_app.coach.puzzles import Puzzle, shipped
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.puzzle import Listed, PuzzleScreen
from gomoku_app.ui.screens.puzzles import PuzzlesScreen
from tests.support.boards import moves, played, point
from tests.ui.coached import click_point, hold, said
from tests.ui.driving import SMALL, at, click_text, running, type_point, until

# Black's open three wins at either end. White has one too.
OWN = Puzzle.of(played("d5 c9 e5 d9 f5 f9", SMALL), moves("g5 c5 h5"))


@pytest.fixture
def app():
    def begin(app):
        progress.keep_own(app.library, [OWN])
        app.show_puzzles()

    return GomokuApp(begin, limits=Limits(nodes=2_000))


async def test_another_win_is_accepted_and_progress_is_kept(app):
    async with running(app) as pilot:
        await said(pilot, "1 Your games · Win in 2")
        await pilot.press("enter")
        await at(pilot, PuzzleScreen)
        await type_point(pilot, "c5")
        await said(pilot, "1 move to go.")
        position = app.screen.board.picture.position
        await type_point(pilot, "b5" if position[point("g5")] else "g5")
        await said(pilot, "Solved!")
    again = GomokuApp(GomokuApp.show_puzzles)
    async with running(again) as pilot:
        await said(pilot, f"1 of {len(shipped()) + 1} solved")
        await pilot.press("enter")
        await at(pilot, PuzzleScreen)
        assert again.screen.puzzle == shipped()[0]


async def test_by_mouse_a_wrong_move_is_refuted_and_tried_again(app):
    async with running(app) as pilot:
        await click_text(pilot, "Your games")
        await at(pilot, PuzzleScreen)
        await click_point(pilot, point("a1"))
        await said(pilot, "A1 loses: White can force a win, starting at E9.")
        assert app.screen.board.picture.labels[point("e9")] == "2"
        await click_text(pilot, "Enter  Try again")
        await click_text(pilot, "Hint")
        await said(pilot, "Look at D5 E5 F5.")
        await click_text(pilot, "Hint")
        await said(pilot, "Play G5. It makes an open four.")
        await click_point(pilot, point("g5"))
        await said(pilot, "Right. White answers C5.")
        await click_point(pilot, point("h5"))
        await said(pilot, "Solved, with help.")
        assert progress.results(app.library) == {OWN.key: PuzzleResult.HELPED}
        await click_text(pilot, "Enter  Next puzzle")
        assert app.screen.board.picture.position == shipped()[0].position


async def test_a_slower_win_is_accepted_and_called_so():
    spare_four = Puzzle.of(played("d5 a1 e5 c9 f5 i1 a2 d11 a3 i9 a4 g11", SMALL), OWN.line)
    queue = [Listed(spare_four, 1, is_own=True)]
    app = GomokuApp(lambda app: app.go_to(PuzzleScreen(queue, app.palette, print)))
    async with running(app) as pilot:
        await type_point(pilot, "a6")
        await said(pilot, "That still wins, but more slowly. White answers A5. 2 moves to go.")


async def test_seeing_the_solution_does_not_solve_it(app):
    async with running(app) as pilot:
        await pilot.press("enter")
        await at(pilot, PuzzleScreen)
        await pilot.press("s")
        await said(pilot, "The win: G5 C5 H5")
        await pilot.press("q")
        await at(pilot, PuzzlesScreen)
        await said(pilot, "Win in 2 tried")


async def test_undo_drops_the_defenders_answer(app, monkeypatch):
    asked, _go = hold(monkeypatch, "loss")
    async with running(app) as pilot:
        await pilot.press("enter")
        await at(pilot, PuzzleScreen)
        await type_point(pilot, "a1")
        await until(pilot, asked.is_set)
        await pilot.press("u")
        await app.workers.wait_for_complete()
        await pilot.pause()
        assert app.screen.board.picture.position == OWN.position
        assert not progress.results(app.library)
