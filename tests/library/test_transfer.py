import shutil
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from gomoku_app.library import importing
from gomoku_app.library.entries import Entry
from gomoku_app.library.exporting import exported
from gomoku_app.library.importing import import_reading, import_sources
from gomoku_app.library.indexing import update_index
from gomoku_app.library.library import Library
from gomoku_app.records import limits, read
from gomoku_app.text import explain
from gomoku_app.text.library import import_summary

EVERYTHING = ["saved_at", *Entry._fields[1:], "stones", "match", "sgf"]


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Library(tmp_path / "games.db")) as library:
        yield library


@pytest.fixture
def released(tmp_path):
    path = shutil.copy(Path(__file__).with_name("library-version-1.db"), tmp_path / "released.db")
    with closing(Library(path)) as library:
        update_index(library, float, Event())  # It names the openings.
        yield library


def file(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def test_a_round_trip_loses_nothing(released, library):
    released.add([dict(zip(EVERYTHING[1:], released.columns(*EVERYTHING)[0][1:], strict=True))])
    backup = file("backup.sgf", b"".join(exported(released)))
    assert import_sources(library, [backup]).added == 4  # Two of them are the same game.
    assert library.columns(*EVERYTHING) == released.columns(*EVERYTHING)
    for again in (library, released):
        report = import_sources(again, [backup, backup])
        assert (report.added, report.duplicates, report.warnings) == (0, 8, [])


def test_a_game_edited_in_the_export_is_not_continued_from_the_old_moves(released, library):
    game = exported(released)[1]
    import_reading(library, read(game + game.replace(b";W[gi]", b";W[gi];B[aa]")))
    assert [(entry.moves, entry.unfinished) for entry in library.entries()] == [(5, 0), (4, 1)]


@pytest.mark.parametrize("value", ["", "[1\\]", '{"you":"red"}', '{"bot":5}', '{"match":[1\\]}'])
def test_another_program_s_property_of_the_same_name_is_kept(library, value):
    assert import_reading(library, read(f"(;LIB[{value}];B[hh])")).added == 1
    assert f"LIB[{value}]".encode() in library.columns("sgf")[0][0]


def test_a_folder_comes_in_in_order_and_what_is_skipped_is_named(library):
    library.note_progress("a", "b", "c")
    for name, text in {
        "10": "a1 a2 a3",
        "2": "a1 a2",
        "in/1": "a1 a2",
        ".x": "b1",
        "3": "?",
    }.items():
        file(name, text)
    shares = []
    report = import_sources(library, [Path(), Path("absent")], report=shares.append)
    assert library.columns("moves") == [(2,), (3,)]
    assert (report.added, report.duplicates, report.skipped) == (2, 1, len(report.warnings))
    messages = " ".join(map(explain, report.warnings))
    for part in ("3: There is no game", "games.db: It is the library", "absent: There is no such"):
        assert part in messages
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_the_same_moves_with_another_note_are_another_game(library):
    report = import_reading(library, read("1. h8\n1. h8 {good}\n1. h8\n1. z8"))
    assert import_summary(report) == (
        "Imported 2 games. 1 was already in the library."
        " Skipped 1 game or file that could not be read."
    )


def test_me_marks_your_side_even_in_games_that_are_there(library):
    games = file("a.sgf", "(;PB[Ann]PW[Bob])(;PB[Cy]PW[ann (1419)])(;PB[Joanna])")
    report = import_sources(library, [games], me="Anne")
    assert list(map(explain, report.warnings)) == ['No player in these games is named "Anne".']
    import_sources(library, [games, file("b.sgf", "(;PW[Ann])")], me="ANN")
    assert library.columns("you") == [("black",), ("white",), (None,), ("white",)]


def test_a_stopped_import_keeps_its_games_and_can_go_on(library, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 2)
    monkeypatch.setattr(limits, "MOST_GAMES", 3)  # It does not bind an import.
    games, stop = file("a.sgf", "".join(f"(;GM[4]PB[{n}])" for n in range(10))), Event()
    report = import_sources(library, [games], stop=stop, report=lambda s: s > 0.45 and stop.set())
    assert (report.stopped, report.added, library.count()) == (True, 5, 5)
    report = import_sources(library, [games])
    assert (report.stopped, report.added, report.duplicates) == (False, 5, 5)


def test_an_import_can_be_stopped_while_it_lists_folders(library, monkeypatch):
    stop, listed = Event(), []

    def walk(source, onerror):
        for number in range(100):
            listed.append(number)
            yield source, [], []
            stop.set()

    monkeypatch.setattr("os.walk", walk)
    assert import_sources(library, [Path()], stop=stop).stopped
    assert listed == [0, 1]


def test_a_library_that_cannot_be_written_is_the_report_s_error(library):
    library.path.write_text("not a library at all, but long enough to be looked at")
    report = import_reading(library, read("h8"))
    assert (report.added, report.skipped) == (0, 0)
    assert "is damaged" in import_summary(report)
