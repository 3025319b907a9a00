import resource
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gomoku_app.game import Colour, Ending, GomokuError, Position, Record, Rule, Rules
from gomoku_app.library import file as library_file
from gomoku_app.library.autosave import Autosave
from gomoku_app.library.entries import row_for
from gomoku_app.library.file import LibraryProblem
from gomoku_app.library.library import Library
from gomoku_app.library.listing import Condition, ids_of
from gomoku_app.library.migrations import migrate
from gomoku_app.library.schema import MIGRATIONS
from gomoku_app.library.unsaved import UnsavedFolder
from gomoku_app.library.working_copy import WorkingCopy, record_to_study
from gomoku_app.play import saved
from gomoku_app.records import read
from gomoku_app.text.library import COLUMNS
from tests.support.boards import moves

VERSION_1 = Path(__file__).with_name("library-version-1.db")


def row(text):
    return row_for(Record.of_moves(Position.empty(Rules()), moves(text)))


def games(library):
    return [library.record(entry.id)[0].moves() for entry in library.entries()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


def check_version_1(library):
    assert library.trouble is None
    study, swap2, won = library.entries()
    assert (won.date, won.bot, won.you, won.winner) == ("2026-12-25", "classic", "black", "black")
    assert (won.aids, won.unfinished) == ("undo", 0)
    assert library.record(won.id)[0].outcome().ending is Ending.LINE
    assert library.last_unfinished() == swap2
    state = saved.load(library.match(swap2.id)[0])
    assert (state.rules.rule, state.turn.phase.until) == (Rule.RENJU, 5)
    assert (state.moves, state.clock.times) == (moves("h8 i9 j10 g7"), (283, 280))
    record = library.record(study.id)[0]
    assert (record.black, record.rules) == ("黑方", Rules(9, 7, 4))
    assert [node.comment for node in record.root.children] == ["", "a [b] \\ c"]
    assert len(library.final_position(study).stones.of(Colour.BLACK)) == 1
    assert library.progress("example") == {"key": "value"}


def test_a_version_1_library_opens_whole(path):
    shutil.copy(VERSION_1, path)
    with closing(Library(path)) as library:
        check_version_1(library)


def add_a_column_by_sql_and_by_python(monkeypatch):
    def star(database):
        database.execute("UPDATE games SET starred = 1")

    later = [*library_file.MIGRATIONS, ["ALTER TABLE games ADD starred INTEGER", star]]
    monkeypatch.setattr(library_file, "MIGRATIONS", later)


def test_a_later_version_migrates_it(path, monkeypatch):
    shutil.copy(VERSION_1, path)
    add_a_column_by_sql_and_by_python(monkeypatch)
    with closing(Library(path)) as library:
        check_version_1(library)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT count(starred) FROM games").fetchone() == (3,)


def test_an_old_library_that_cannot_be_written_is_read_as_if_migrated(path, monkeypatch):
    shutil.copy(VERSION_1, path)
    add_a_column_by_sql_and_by_python(monkeypatch)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with closing(Library(path, patience=0)) as library:
            assert library.read("SELECT count(starred), count(opening) FROM games") == [(3, 0)]
            assert library.trouble.problem is LibraryProblem.BUSY
    assert path.read_bytes() == VERSION_1.read_bytes()


def test_a_library_from_a_later_release_is_left_alone(path):
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {len(library_file.MIGRATIONS) + 1}")
    before = path.read_bytes()
    with closing(Library(path)) as library, pytest.raises(GomokuError) as caught:
        library.save(row("h8"))
    assert (caught.value.problem, path.read_bytes()) == (LibraryProblem.NEWER, before)


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    shutil.copy(VERSION_1, path)
    with monkeypatch.context() as patch:
        later = [*library_file.MIGRATIONS, ["DELETE FROM games", "NONSENSE"]]
        patch.setattr(library_file, "MIGRATIONS", later)
        with pytest.raises(GomokuError):
            library_file.open_file(path)
    with closing(Library(path)) as library:
        check_version_1(library)


def test_two_copies_that_change_one_game_both_keep_theirs(path):
    with closing(Library(path)) as one, closing(Library(path)) as two:
        slot = one.save(row("h8"))
        one.save(row("h8 i9"), slot)
        two.save(row("h8 a1"), slot)
        assert games(one) == [moves("h8 a1"), moves("h8 i9")]


def test_damage_deep_in_the_file_stops_all_writing(path):
    with closing(Library(path)) as library:
        library.add(row("h8 i9 j10") for _ in range(200))
    data = bytearray(path.read_bytes())
    data[8 * 4096 : 9 * 4096] = b"\xff" * 4096
    path.write_bytes(data)
    with closing(Library(path)) as library, pytest.raises(GomokuError) as caught:
        library.save(row("h8"))
    assert caught.value.problem is LibraryProblem.DAMAGED
    assert path.read_bytes() == data


def test_another_program_s_database_is_left_alone(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with closing(Library(path)) as library:
        with pytest.raises(GomokuError) as caught:
            library.save(row("h8"))
        assert (caught.value.problem, games(library)) == (LibraryProblem.DAMAGED, [])
    assert path.read_bytes() == before


def test_saving_starts_once_the_trouble_is_gone(path):
    path.write_text("not a library at all, but long enough to be looked at")
    with closing(Library(path)) as library:
        with pytest.raises(GomokuError):
            library.check()
        path.unlink()
        library.save(row("h8"))
        assert (library.trouble, games(library)) == (None, [moves("h8")])


def test_a_locked_library_is_busy_and_can_still_be_read(path):
    with closing(Library(path, patience=0)) as library:
        library.save(row("h8"))
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(GomokuError) as caught:
                library.save(row("a1"))
            assert (caught.value.problem, library.count()) == (LibraryProblem.BUSY, 1)
        library.save(row("a1"))
        assert library.count() == 2


def test_a_copy_of_the_file_alone_has_the_games_while_it_is_open(path, tmp_path):
    with closing(Library(path)) as library:
        library.save(row("h8 i9"), library.save(row("h8")))
        with closing(Library(shutil.copy(path, tmp_path / "copy.db"))) as copy:
            assert games(copy) == [moves("h8 i9")]


def test_moves_sort_as_numbers(path):
    with closing(Library(path)) as library:
        library.add([row("h8 i9"), row("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"), row("h8")])
        assert ids_of(library, Condition(), COLUMNS["moves"].order, descending=True) == [2, 1, 3]


def test_the_events_of_an_older_library_are_filled_in(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        migrate(old, MIGRATIONS[:4])
        for sgf in (r"(;EV[The [A\] Cup]RO[3];B[hh])", r"(;C[EV[no\]];B[hh])"):
            values = row_for(read(sgf).records[0])
            del values["event"], values["round"]
            names, marks = ", ".join(values), ", ?" * len(values)
            old.execute(
                f"INSERT INTO games (saved_at, {names}) VALUES (0{marks})", [*values.values()]
            )
    with closing(Library(path)) as library:
        assert [entry[-2:] for entry in library.entries()] == [("", ""), ("The [A] Cup", "3")]


@pytest.mark.parametrize("limit", ["the disk", "the size of a file"])
def test_a_copy_of_the_file_alone_is_whole_after_the_disk_was_full(path, monkeypatch, limit):
    with closing(Library(path)) as library:
        library.add(row("h8 i9 j10") for _ in range(2000))
    size, usual = path.stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(Library(path)) as library:
        if limit == "the disk":
            monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=size // 2))
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            with pytest.raises(GomokuError) as caught:
                library.add(row("h8") for _ in range(100))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        with closing(Library(shutil.copy(path, path.with_name("copy.db")))) as copy:
            copy.check()
            assert (copy.count(), caught.value.problem) == (2000, LibraryProblem.DISK_FULL)


def test_notes_on_an_imported_game_keep_your_side(path):
    with closing(Library(path)) as library:
        library.save(row("h8 i9"), library.save(row("h8") | {"you": "white"}))
        assert library.read("SELECT moves, you FROM games") == [(2, "white")]


def test_an_old_library_with_a_damaged_page_still_lists_its_other_games(path):
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as database, database:
        for number in range(10, 40):
            columns = [name for _, name, *_ in database.execute("PRAGMA table_info(games)")][1:]
            copy = f"SELECT {number}, {', '.join(columns)} FROM games LIMIT 1"
            database.execute(f"INSERT INTO games {copy}")
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + bytes(4096))
    with closing(Library(path)) as library:
        assert 20 < len(library.entries()) < 33
        assert library.trouble.problem is LibraryProblem.DAMAGED


def test_taking_a_game_back_does_not_delete_what_another_copy_has_saved(path):
    with closing(Library(path)) as library:
        slot = library.save(row("h8"))
        library.save(row("h8 i9"), slot)
        library.delete(*slot)
        assert games(library) == [moves("h8 i9")]


def test_notes_replace_an_imported_game_but_never_one_that_was_played_here(path):
    shutil.copy(VERSION_1, path)
    with closing(Library(path)) as library:
        imported, *played = library.entries()
        assert record_to_study(imported, library)[1].id == imported.id
        assert [record_to_study(entry, library)[1] for entry in played] == [None, None]


def test_a_game_from_a_damaged_library_replaces_no_game_of_the_next(path, tmp_path):
    copy = WorkingCopy()
    with closing(Library(path)) as library, closing(UnsavedFolder(tmp_path / "unsaved")) as folder:
        autosave = Autosave(library, folder, print)
        autosave.save(copy, 0, row("h8"))
        library.close()
        path.write_text("not a library at all, but long enough to be looked at")
        autosave.save(copy, 1, row("h8 i9"))
        path.unlink()
        library.save(row("a1"))
        autosave.retry()
        assert games(library) == [moves("h8 i9"), moves("a1")]
