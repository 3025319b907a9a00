import shutil

import pytest
from textual.events import Paste

from gomoku_app.records import read_file
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.analysis import AnalysisScreen
from gomoku_app.ui.screens.library import LibraryScreen
from tests.library.test_library import VERSION_1
from tests.support.boards import moves
from tests.ui.driving import app_with, at, click_text, on_screen, played, running, see, until


@pytest.fixture
def app(home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "games.db")
    return GomokuApp(GomokuApp.show_library)


async def answer(pilot, text):
    await see(pilot, "Cancel")
    pilot.app.focused.value = text
    await pilot.press("enter")


async def test_it_lists_filters_and_counts_your_record(app):
    async with running(app) as pilot:
        for text in ("3 games", "黑方 v White", "You won*", "2026-12-25 · Renju 15x15 · 4 moves"):
            await see(pilot, text)
        await pilot.press("slash")
        await answer(pilot, "classic WON")
        await see(pilot, "1 game ·")
        await see(pilot, "●─●─●─●─●")
        await pilot.press("s")
        await see(pilot, "With hints or undo")
        rows = [line.strip("│ ").split() for line in on_screen(app).splitlines()]
        assert any(row[:5] == ["Classic", "1", "0", "0", "1"] for row in rows)


async def test_a_second_click_continues_an_unfinished_game(app):
    async with running(app) as pilot:
        await click_text(pilot, "Unfinished")
        await click_text(pilot, "Unfinished")
        await see(pilot, "Renju · Swap2")
        assert played(app).startswith("h8 i9 j10 g7")


async def test_stepping_through_a_game_leads_back_to_it(app):
    async with running(app) as pilot:
        await pilot.press("end", "enter")
        await at(pilot, AnalysisScreen)
        await pilot.press("comma", "comma")
        await see(pilot, "Move 7: K8")
        await pilot.press("q")
        await at(pilot, LibraryScreen)
        await see(pilot, "with undo")


async def test_deleting_asks_first(app):
    async with running(app) as pilot:
        await pilot.press("d")
        await see(pilot, "for good?")
        await pilot.press("enter")
        await at(pilot, LibraryScreen)
        assert app.library.count() == 3
        await pilot.press("d", "y")
        await see(pilot, "2 games")


async def test_export_asks_before_replacing_and_import_reads_it_back(app, tmp_path):
    path = tmp_path / "out.psq"
    path.write_text("precious")
    async with running(app) as pilot:
        await pilot.press("end", "e")
        await answer(pilot, str(path))
        await see(pilot, "Replace")
        assert path.read_text() == "precious"
        await pilot.press("y")
        await at(pilot, LibraryScreen)
        assert read_file(path).records[0].moves() == moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")
        await pilot.press("i")
        await answer(pilot, f"'{path}'")
        await see(pilot, "4 games")


async def test_pasted_names_stay_text(app):
    async with running(app) as pilot:
        app.post_message(Paste("(;GM[4]PB[[red\\]a\x1b[2J]PW[[/\\]];B[hh])"))
        await see(pilot, "[red]a?[2J v [/]")


async def test_a_paste_in_a_game_opens_it_and_keeps_the_game():
    app = app_with("e5 f6")
    async with running(app) as pilot:
        await pilot.press("c")
        assert app.clipboard == "e5f6"
        app.post_message(Paste("no game here"))
        await until(pilot, lambda: app._notifications)
        app.post_message(Paste("H8, I9, J10"))
        await see(pilot, "Move 3: J10")
        assert app.library.last_unfinished().moves == 2
