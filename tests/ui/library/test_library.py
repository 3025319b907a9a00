import shutil
from contextlib import closing

import pytest

from gomoku_app.library.entries import row_for
from gomoku_app.library.importing import ImportReport
from gomoku_app.library.library import Library
from gomoku_app.records import read, read_file
from gomoku_app.ui import routes
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.library.screen import LibraryScreen
from gomoku_app.ui.menu.screen import MenuScreen
from tests.support.boards import moves
from tests.support.books import book_moves
from tests.support.driving import app_at, app_with, using
from tests.support.stored import LIBRARY_VERSION_1


@pytest.fixture
def app(home):
    home.mkdir()
    shutil.copy(LIBRARY_VERSION_1, home / "games.db")
    return app_at(routes.OpenLibrary())


async def answer(user, text):
    user.app.focused.value = text
    await user.press("enter")


def lengths(user):
    table = user.screen.table
    return [table.entry_at(index).moves for index in range(len(table.ids))]


async def test_it_lists_filters_and_leads_to_your_progress(app):
    async with using(app, (130, 24)) as user:
        await user.see("3 games", "黑方", "You won", "Renju 15x15", "Unfinished")
        await user.type("/classic WON\r")
        await user.see("1 game", "You v Classic", "with undo")
        await user.press("f")
        await user.see("Progress", "not placed yet")
        await user.press("escape escape")
        await user.see("3 games")


async def test_it_sorts_both_ways_by_click_and_by_key(app):
    async with using(app, (130, 24)) as user:
        await user.click("Moves")
        assert lengths(user) == [1, 4, 9]
        await user.press("o enter")
        assert lengths(user) == [9, 4, 1]
        await user.see("Moves▼")


async def test_a_filter_typed_ahead_from_the_menu_takes_no_later_key(app):
    async with using(app) as user:
        await user.press("escape")
        user.send("61/you\rq")
        await user.post()
        assert user.screen.query_one("Input").value == ""
        assert len(lengths(user)) == 3
        user.send("q")
        await user.at(MenuScreen)


async def test_a_second_click_continues_an_unfinished_game(app):
    async with using(app) as user:
        await user.click("Unfinished", times=2)
        await user.see("Renju 15x15", "Swap2")
        assert user.played.startswith("h8 i9 j10 g7")


async def test_stepping_through_a_game_leads_back_to_it(app):
    async with using(app) as user:
        await user.press("end enter")
        await user.at(AnalysisScreen)
        await user.press(", ,")
        await user.see("Move 7: K8")
        await user.press("q")
        await user.at(LibraryScreen)
        await user.see("with undo")


async def test_deleting_asks_first(app):
    async with using(app) as user:
        await user.press("d")
        await user.see("for good?")
        await user.press("enter")
        assert await user.library(Library.count) == 3
        await user.press("d y")
        await user.see("2 games")


async def test_a_deleted_game_cannot_be_continued():
    async with using(app_with("a1")) as user:
        await user.press("escape 6 1 d y escape escape")
        await user.see("No unfinished game")


async def test_export_asks_before_replacing_and_import_reads_it_back(app, tmp_path):
    path = tmp_path / "my game.psq"
    path.write_text("precious")
    async with using(app) as user:
        await user.press("end e")
        await answer(user, str(path).replace(" ", "\\ "))
        await user.see("Replace")
        assert path.read_text() == "precious"
        await user.press("y")
        assert read_file(path).records[0].moves() == moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")
        await user.press("i")
        await answer(user, f"'{path}'")
        await user.see("Imported 1 game.")
        await user.press("enter")
        await user.see("4 games")


async def test_an_import_names_what_it_skipped_and_pasted_names_stay_text(app):
    async with using(app, (130, 24)) as user:
        await user.paste("(;GM[4]PB[[red\\]a\x1b[2J]PW[[/\\]];B[hh])(;GM[4]SZ[99];B[aa])")
        await user.see("Imported 1 game.", "Skipped 1", "99")
        await user.press("enter home")
        await user.see("[red]a?[2J v [/]")


@pytest.mark.parametrize("keys", ["q y", "ctrl+q"])
async def test_an_import_shows_progress_and_is_never_stopped_in_silence(app, monkeypatch, keys):
    def slowly(library, sources, report, stop):
        report(0.5)
        stop.wait(30)
        return ImportReport(added=7, stopped=True)

    monkeypatch.setattr("gomoku_app.ui.library.screen.import_sources", slowly)
    async with using(app) as user:
        await user.press("i")
        await answer(user, "games.zip")
        await user.see("50%")
        await user.press("i q")
        await user.see("Stop importing?")
        await user.press(f"n {keys}")
        if keys == "q y":
            await user.see("The import was stopped. Imported 7 games.")
    assert ("The import was stopped" in str(app.parting_words)) == (keys == "ctrl+q")


async def test_a_paste_in_a_game_opens_it_and_keeps_the_game():
    async with using(app_with("e5 f6")) as user:
        await user.press("c enter")
        assert user.app.clipboard == "e5f6"
        await user.paste("no game here")
        await user.until(lambda: user.notices)
        await user.paste("H8, I9, J10")
        await user.see("Move 3: J10")
        assert (await user.library(Library.last_unfinished)).moves == 2


@pytest.mark.parametrize("form", ["'{}'", "file://{}", "{} "])
async def test_a_dropped_file_opens_and_a_dropped_folder_is_imported(tmp_path, form):
    folder = tmp_path / "club"
    folder.mkdir()
    (folder / "two.sgf").write_text("(;SZ[9];B[aa])(;SZ[9];B[aa];W[bb])")
    async with using(app_at()) as user:
        await user.paste(form.format(folder / "two.sgf"))
        await user.click("2 moves")
        await user.see("Move 2: B8")
        await user.paste(form.format(folder))
        await user.see("Imported 2 games.")


def with_games(home, count):
    games = (
        f"(;PB[No{n}]EV[{'Cup' if n % 2 else 'League'}]RO[{n}];B[hh];W[hg])" for n in range(count)
    )
    with closing(Library(home / "games.db")) as library:
        library.add(row_for(read(game).records[0]) for game in games)
    return app_at(routes.OpenLibrary())


async def test_a_large_library_is_read_a_page_at_a_time(home, monkeypatch):
    monkeypatch.setattr("gomoku_app.ui.library.table._PAGE", 25)
    async with using(with_games(home, 120), (130, 24)) as user:
        await user.see("120 games", "No119", "Event")
        assert not user.screen.table.entry_at(119)
        await user.press("end")
        await user.see("No0 v White · League, round 0", "No12 ")
        await user.type("/event:cup\r")
        await user.see("60 games")


async def test_selected_games_are_exported_added_to_a_book_and_deleted(home, tmp_path):
    async with using(with_games(home, 5)) as user:
        await user.press("space down space e")
        await answer(user, str(tmp_path / "two.sgf"))
        await user.see("Saved as")
        assert [record.black for record in read_file(tmp_path / "two.sgf").records] == [
            "No4",
            "No2",
        ]
        await user.press("enter <")
        await answer(user, "Mine")
        await user.see("Added 2 moves")
        await user.press("enter ctrl+a")
        await user.see("5 selected")
        await user.type("/cup\r")  # What a filter hides is no longer selected.
        await user.press("d")
        await user.see("the 2 selected games")
        await user.press("y escape")
        await user.see("3 games")
    assert book_moves("h8") == ["h9"]


async def test_a_game_is_corrected_in_its_record_and_keeps_its_place(home):
    async with using(with_games(home, 2)) as user:
        await user.press("down f2 enter")
        await answer(user, "Ann")
        await user.press("f2 down down enter")
        await answer(user, "soon")
        await user.see("is not a date")
        await answer(user, "2024.4.25")
        await user.press("f2 end enter down enter")
        await user.see("Ann v White", "White wins")
        record, _slot = await user.library(lambda library: library.record(1))
        assert (record.black, record.date, record.result.winner) == ("Ann", "2024-04-25", "white")
        assert user.screen.table.ids == [2, 1]


async def test_the_result_of_a_game_that_was_played_here_stands(app):
    async with using(app) as user:
        await user.press("end f2")
        await user.see("Round")
        assert "Result" not in user.text
