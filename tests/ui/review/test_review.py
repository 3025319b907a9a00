from contextlib import nullcontext

import pytest

from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.learning.own_games import own_puzzle_keys
from gomoku_app.records import read_file
from gomoku_app.ui import routes
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.board.drawing.look import Mark
from gomoku_app.ui.game.result import ResultScreen
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.review.screen import ReviewScreen
from gomoku_app.ui.services import SearchQuota
from tests.support.boards import moves, point
from tests.support.driving import TIC_TAC_TOE, app_at, app_with, hold, using
from tests.support.scenes import reviewed

MISSED = "a1 b1 a2 b2 c3 b3"  # X could have won at a3.


def reviewing(text, yours=None, rules=TIC_TAC_TOE):
    record = Record.of_moves(Position.empty(rules), moves(text))
    return app_at(routes.ReviewGame(record, yours), nodes=500)


async def test_by_keyboard_from_the_turning_point_to_playing_on():
    async with using(reviewed()) as user:
        screen = user.screen
        await user.see("H7 leaves Black's open three unblocked.", "turned at move 8.")
        assert (screen.cursor.number, screen.board.picture.marks[point("g10")]) == (8, Mark.GOOD)
        await user.press("enter right right right left")
        assert screen.board.picture.labels == {point("g10"): "1", point("f11"): "2"}
        await user.press("escape b")
        await user.see("White plays G10. It prevents an open four there.")
        await user.press("escape ]")
        await user.see("White's chances fell from 55% to 28%. Better was H9")
        await user.press("home left right")
        await user.see("Black 65%, White 35%")
        await user.press("end >")
        assert user.screen is screen
        assert "Play on" not in user.key_bar
        await user.press("[ >")
        await user.at(GameScreen)
        assert user.played == "h8 i9 i8 g8 j7 g9 h9"
        await user.press("escape")
        await user.at(ReviewScreen)
        await user.see("Move 8: White H7")


async def test_by_mouse_and_to_the_analysis_board_and_back(tmp_path):
    async with using(reviewed(), (100, 24)) as user:
        screen, graph = user.screen, user.screen.graph.region
        await user.click_at((graph.right - 1, graph.y))
        assert screen.cursor.number == 11
        await user.click_points("i8")
        await user.see("Move 3: Black I8")
        await user.click(" › ")
        assert screen.cursor.number == 4
        await user.click("6 ?  mistake")
        assert screen.cursor.number == 6
        await user.press("e")
        user.app.focused.value = str(tmp_path / "notes.sgf")
        await user.press("enter a")
        await user.at(AnalysisScreen)
        assert "Better was H9" in user.screen.study.node.comment
        await user.press("q")
        await user.see("Move 6: White G9 ?")
    assert "2 mistakes" in read_file(tmp_path / "notes.sgf").records[0].root.comment


async def test_the_curve_is_unbroken_and_marks_each_mistake_where_a_click_finds_it():
    async with using(reviewed()) as user:
        graph = user.screen.graph
        rows = graph.render().plain.splitlines()[1:-1]
        assert all(set(column) & set("─╮╰╯╭?○") for column in zip(*rows, strict=True))
        assert rows[0].endswith("─")  # Black has won.
        found = []
        for x in sorted(row.index("?") for row in rows if "?" in row):
            await user.click_at((graph.region.x + x, graph.region.y))
            found.append(user.screen.cursor.number)
        assert found == [6, 8]


async def test_it_can_be_stopped_and_go_on(monkeypatch):
    asked, go = hold(monkeypatch, "evaluate")
    async with using(reviewing("b2 a1 c3")) as user:
        await user.until(asked.is_set)
        await user.see("Reviewing")
        await user.press("%")
        await user.see("The review was stopped.", "Not reviewed yet.")
        go.set()
        await user.press("%")
        await user.see("No mistakes found.")


@pytest.mark.parametrize(("yours", "kept"), [(Colour.BLACK, 1), (Colour.WHITE, 0), (None, 0)])
async def test_only_your_own_missed_wins_become_puzzles(yours, kept):
    async with using(reviewing(MISSED, yours)) as user:
        await user.see("The game turned at move 5.")
        await user.rest()
        assert len(await user.library(own_puzzle_keys)) == kept


async def test_try_again_lasts_until_a_move_holds():
    async with using(reviewing("a1 a2 b2 b3 c3", Colour.WHITE)) as user:
        await user.see("The game turned at move 2.")
        await user.click("Try again")
        await user.play("c1")
        await user.see("C1 leaves X")
        await user.press("enter")
        await user.play("b2")
        await user.see("Solved")
        await user.press("enter")
        await user.see("The game turned at move 2.")


async def test_a_second_time_it_needs_no_search():
    for slot in (nullcontext, None):
        app = reviewing(MISSED)
        app.services.quota = SearchQuota(2, slot)
        async with using(app) as user:
            await user.see("The game turned at move 5.", "Accuracy")
            await user.rest()


async def test_one_key_from_the_result_of_two_people():
    async with using(app_with(MISSED, TIC_TAC_TOE)) as user:
        await user.press("v")
        await user.see("1 missed win is now a puzzle.")
        await user.press("q")
        await user.at(ResultScreen)


@pytest.mark.parametrize(("rules", "game"), [(Rules(19, 19), "j10"), (TIC_TAC_TOE, "")])
async def test_the_graph_is_beside_any_board(rules, game):
    async with using(reviewing(game, rules=rules)) as user:
        await user.see("No mistakes found.")
        screen = user.screen
        assert screen.board.view.is_whole
        assert screen.graph.region.height >= 7
        assert not screen.graph.region.overlaps(screen.board.region)
        await user.resize(32, 16)
        await user.press("home")
        await user.see("Start · Chances")


async def test_playing_on_after_the_better_move_keeps_your_colour():
    async with using(reviewed()) as user:
        await user.press("b >")
        await user.at(GameScreen)
        await user.until(lambda: len(user.played.split()) == 9)
        assert user.game.session.seats == [user.game.state.turn.seat_of(Colour.WHITE)]


async def test_your_own_mistakes_are_listed_first():
    async with using(reviewing(MISSED, Colour.BLACK), (100, 40)) as user:
        await user.see("Accuracy")
        assert user.text.index("5 ?? missed") < user.text.index("2 ?? allowed")
