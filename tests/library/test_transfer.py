import re
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from gomoku_app.game import Rules
from gomoku_app.library import importing
from gomoku_app.library.entries import Entry
from gomoku_app.library.exporting import export
from gomoku_app.library.importing import import_sources
from gomoku_app.library.indexing import update_index
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.records import limits, read
from gomoku_app.text import explain
from gomoku_app.text.library import import_summary
from tests.support.driving import YOU_FIRST, state_of

FIVE = "h8 a1 i8 a3 j8 a5 k8 a7 l8"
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


def columns(library, *names):
    return library.read(f"SELECT {', '.join(names)} FROM games ORDER BY saved_at, id")


def exported(library):
    return export(library, Path("unsaved")).data


def play(library, moves, slot=None, token="a", players=YOU_FIRST):
    state = replace(state_of(moves, Rules(), players), token=token)
    return library.save(row_of(state, "2026-01-01", 0), slot)


def file(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def test_a_round_trip_loses_nothing(released, library):
    released.add([dict(zip(EVERYTHING[1:], columns(released, *EVERYTHING)[0][1:], strict=True))])
    backup = file("backup.sgf", exported(released))
    assert import_sources(library, [backup]).added == 4  # Two of them are the same game.
    assert columns(library, *EVERYTHING) == columns(released, *EVERYTHING)
    for again in (library, released):
        report = import_sources(again, [backup, backup])
        assert (report.added, report.duplicates, report.warnings) == (0, 8, [])


def test_a_game_edited_in_the_export_is_not_continued_from_the_old_moves(released, library):
    game = b"(;FF" + exported(released).split(b"(;FF")[2]
    import_sources(library, [read(game + game.replace(b";W[gi]", b";W[gi];B[aa]"))])
    assert [(entry.moves, entry.unfinished) for entry in library.entries()] == [(5, 0), (4, 1)]


@pytest.mark.parametrize("value", ["", "[1\\]", '{"you":"red"}', '{"bot":5}', '{"match":[1\\]}'])
def test_another_program_s_property_of_the_same_name_is_kept(library, value):
    assert import_sources(library, [read(f"(;LIB[{value}];B[hh])")]).added == 1
    assert f"LIB[{value}]".encode() in columns(library, "sgf")[0][0]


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
    assert columns(library, "moves") == [(2,), (3,)]
    assert (report.added, report.duplicates, report.skipped) == (2, 1, len(report.warnings))
    messages = " ".join(map(explain, report.warnings))
    for part in ("3: There is no game", "games.db: It is the library", "absent: There is no such"):
        assert part in messages
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_the_same_moves_with_another_note_are_another_game(library):
    report = import_sources(library, [read("1. h8\n1. h8 {good}\n1. h8\n1. z8")])
    assert import_summary(report) == (
        "Imported 2 games. 1 was already in the library."
        " Skipped 1 game or file that could not be read."
    )


def test_me_marks_your_side_even_in_games_that_are_there(library):
    games = file("a.sgf", "(;PB[Ann]PW[Bob])(;PB[Cy]PW[ann (1419)])(;PB[Joanna])")
    report = import_sources(library, [games], me="Anne")
    assert list(map(explain, report.warnings)) == ['No player in these games is named "Anne".']
    import_sources(library, [games, file("b.sgf", "(;PW[Ann])")], me="ANN")
    assert columns(library, "you") == [("black",), ("white",), (None,), ("white",)]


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
    report = import_sources(library, [read("h8")])
    assert (report.added, report.skipped) == (0, 0)
    assert "is damaged" in import_summary(report)


@pytest.fixture
def other(tmp_path):
    with closing(Library(tmp_path / "other.db")) as library:
        yield library


def test_two_imports_of_one_file_at_once_add_each_game_once(library, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 2)
    games, rivals = file("a.sgf", "".join(f"(;GM[4]PB[{n}])" for n in range(10))), []

    def overtake(share):
        if share > 0.45 and not rivals:
            with closing(Library(library.path)) as rival:
                rivals.append(import_sources(rival, [games]))

    report = import_sources(library, [games], report=overtake)
    assert (report.added, rivals[0].added, library.count()) == (4, 6, 10)


@pytest.mark.parametrize(("then", "has_token"), [("a1", True), ("a2", True), ("a1", False)])
def test_an_older_export_does_not_bring_a_finished_game_back(library, then, has_token):
    slot = play(library, "h8 a1")
    older = exported(library)
    if not has_token:
        older, count = re.subn(rb',[\\]+"token[^}]*', b"", older)
        assert count == 1
    play(library, FIVE.replace("a1", then), slot)
    report = import_sources(library, [read(older)])
    assert (report.added, report.duplicates, library.last_unfinished()) == (0, 1, None)


def test_another_game_that_starts_alike_is_not_taken_for_an_older_save(library, other):
    play(other, "h8 a1", token="b")
    play(library, FIVE)
    assert import_sources(library, [read(exported(other))]).added == 1


@pytest.mark.parametrize(("here", "lengths"), [("h8 a1", [9]), ("h8 o15", [9, 2])])
def test_a_newer_export_replaces_a_save_only_if_it_goes_on_from_it(library, other, here, lengths):
    play(library, here)
    play(other, FIVE)
    import_sources(library, [read(exported(other))])
    assert [entry.moves for entry in library.entries()] == lengths


@pytest.mark.parametrize("keeps_a_game", [True, False])
def test_the_rating_and_progress_travel_without_their_games(library, other, keeps_a_game):
    library.delete(play(library, FIVE, token="deleted", players=YOU_FIRST[::-1]).id)
    slot = play(library, "h8", play(library, FIVE, token="taken back"), token="taken back")
    if not keeps_a_game:
        library.delete(slot.id)
    library.note_progress("tries", "a ] b", "五")
    library.note_progress("reviews-1", "key", "a cache")
    for _ in range(2):
        report = import_sources(other, [read(exported(library))])
        assert "The rating and the learning progress" in import_summary(report)
        assert [result.score for result in other.results()] == [0, 1]
    assert (other.results(), other.count()) == (library.results(), keeps_a_game)
    assert other.read("SELECT * FROM progress") == [("tries", "a ] b", "五")]


@pytest.mark.parametrize("result", ['"nobody",1,1', '"classic",7,1', '"classic",1,5'])
def test_a_result_that_makes_no_sense_is_not_rated(library, result):
    import_sources(library, [read(f'(;LIB[{{"results":[["k",1,"",{result}\\]\\]}}];B[hh])')])
    assert (library.count(), library.results()) == (1, [])
    assert b"LIB" not in columns(library, "sgf")[0][0]


def test_both_saves_of_a_game_that_two_windows_continued_are_imported(library, other):
    play(other, "h8 a1")
    play(other, FIVE)
    assert import_sources(library, [read(exported(other))]).added == library.count() == 2
