import pytest

from gomoku_app.ai import Limits
from gomoku_app.coach.progress import own_puzzles
from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.records import read_file
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.analysis import AnalysisScreen
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.result import ResultScreen
from gomoku_app.ui.screens.review import ReviewScreen
from tests.support.boards import moves, point
from tests.ui.coached import click_point, hold, prose, said
from tests.ui.driving import TIC_TAC_TOE, app_with, at, click_text, played, running, until
from tools.coach_scenes import show_review

MISSED = "a1 b1 a2 b2 c3 b3"  # X could have won at a3.


def reviewing(text, yours=None, rules=TIC_TAC_TOE):
    record = Record.of_moves(Position.empty(rules), moves(text))
    return GomokuApp(lambda app: app.review(record, app.show_menu, yours), limits=Limits(nodes=500))


async def test_by_keyboard_from_the_turning_point_to_playing_on():
    app = GomokuApp(show_review)
    async with running(app) as pilot:
        screen = app.screen
        await said(pilot, "H7 lets Black play G10. It makes an open four.")
        await said(pilot, "The game turned here.")
        assert (screen.tour.number, screen.board.picture.hint) == (8, point("g10"))
        await pilot.press("enter", "right", "right", "right", "left")
        assert screen.board.picture.labels == {point("g10"): "1", point("f11"): "2"}
        await pilot.press("escape", "b")
        await said(pilot, "White plays G10. It prevents an open four at G10.")
        await pilot.press("escape", "n")
        await said(pilot, "White's chances fell from 55% to 15%. Better was H9.")
        await pilot.press("home", "left", "right")
        await said(pilot, "Black 65%, White 35%")
        await pilot.press("end", "g")
        await said(pilot, "The game is over here.")
        await pilot.press("p", "g")
        await at(pilot, GameScreen)
        assert played(app) == "h8 i9 i8 g8 j7 g9 h9"


async def test_by_mouse_and_to_the_analysis_board_and_back(tmp_path):
    app = GomokuApp(show_review)
    async with running(app) as pilot:
        screen = app.screen
        await pilot.click(screen.graph, offset=(screen.graph.size.width - 1, 0))
        assert screen.tour.number == 11
        await click_point(pilot, point("i8"))
        await said(pilot, "Move 3: Black I8")
        await click_text(pilot, "Forward")
        assert screen.tour.number == 4
        await click_text(pilot, "inaccuracy")
        assert screen.tour.number == 6
        await pilot.press("w")
        app.screen.query_one("Input").value = str(tmp_path / "notes.sgf")
        await pilot.press("enter")
        await click_text(pilot, "Open")
        await at(pilot, AnalysisScreen)
        assert "Better was H9." in app.screen.study.node.comment
        await pilot.press("q")
        await said(pilot, "Move 6: White G9 ?")
    assert "2 mistakes" in read_file(tmp_path / "notes.sgf").records[0].root.comment


async def test_it_can_be_stopped_and_go_on(monkeypatch):
    asked, go = hold(monkeypatch, "standing")
    app = reviewing("b2 a1 c3")
    async with running(app) as pilot:
        await until(pilot, asked.is_set)
        await said(pilot, "Reviewing")
        await pilot.press("escape")
        await said(pilot, "The review was stopped.")
        assert "Not reviewed yet." in prose(app)
        go.set()
        await pilot.press("s")
        await said(pilot, "No mistakes found.")


@pytest.mark.parametrize(("yours", "kept"), [(Colour.BLACK, 1), (Colour.WHITE, 0), (None, 0)])
async def test_only_your_own_missed_wins_become_puzzles(yours, kept):
    app = reviewing(MISSED, yours)
    async with running(app) as pilot:
        await said(pilot, "The game turned at move 5.")
        assert [puzzle.line for puzzle in own_puzzles(app.library)] == [(point("a3"),)] * kept


async def test_one_key_from_the_result_of_two_people():
    app = app_with(MISSED, TIC_TAC_TOE)
    async with running(app) as pilot:
        await at(pilot, ResultScreen)
        await pilot.press("v")
        await at(pilot, ReviewScreen)
        await said(pilot, "1 missed win is now a puzzle.")
        await pilot.press("q")
        await at(pilot, ResultScreen)


@pytest.mark.parametrize(("rules", "game"), [(Rules(19, 19), "j10"), (TIC_TAC_TOE, "")])
async def test_the_graph_is_beside_or_under_any_board(rules, game):
    app = reviewing(game, rules=rules)
    async with running(app) as pilot:
        await said(pilot, "No mistakes found.")
        screen = app.screen
        assert screen.board.view.is_whole
        assert screen.graph.region.height == 4
        assert not any(screen.graph.region.overlaps(w.region) for w in (screen.board, screen.panel))
        await pilot.resize_terminal(32, 16)
        await pilot.press("home")
        await said(pilot, "Review · Start")
