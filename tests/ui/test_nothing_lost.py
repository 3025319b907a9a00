"""Saving, with real processes and files."""

import asyncio
import ctypes
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from textual.widget import Widget

from gomoku_app.game import Position, Record
from gomoku_app.library import unsaved
from gomoku_app.library.library import Library
from gomoku_app.ui import routes
from tests.support.boards import moves
from tests.support.driving import SMALL, User, app_at, app_with, using
from tests.support.stored import LIBRARY_VERSION_1
from tests.support.terminal import Terminal

TWO_PEOPLE = ("play", "--as", "both", "--size", "11")


def lengths(home):
    with closing(Library(home / "games.db")) as library:
        return sorted(entry.moves for entry in library.entries())


def library_files(home):
    return {path.name: path.read_bytes() for path in home.glob("games.db*")}


@pytest.fixture
def old_library(home):
    home.mkdir()
    return shutil.copy(LIBRARY_VERSION_1, home / "games.db")


def obey_permissions():
    """Root may write anywhere, until it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


def limit_files(size):
    return resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)


def still_plays(notice, before=None):
    """Returns the exit status and the last words."""
    with Terminal(*TWO_PEOPLE, size=(100, 30), before=before) as terminal:
        terminal.see("Black to play")
        terminal.send("\r:a1\r")
        terminal.until(lambda: notice in terminal.words)
        terminal.see("Move 3")
        terminal.send("q")
        terminal.see("2 moves")
        terminal.send("2")
        terminal.see("Move 3")
        terminal.send("\x11")
        return terminal.wait(), terminal.output.rpartition(b"\x1b[?1049l")[2].decode()


@pytest.mark.parametrize("end", ["kill", "hang up", "quit"])
def test_a_game_goes_on_with_its_clocks_and_opening_phase(end):
    with Terminal(*TWO_PEOPLE, "--opening", "swap2", "--clock", "2+600") as terminal:
        terminal.see("Place black")
        terminal.send(":f6\r:g7\r:c3\r3:d9\r")
        terminal.see("Move 5")
        if end == "kill":
            terminal.process.send_signal(signal.SIGKILL)
        elif end == "hang up":
            terminal.hang_up()
        else:
            terminal.send("\x11")
            terminal.wait()
        terminal.process.wait(20)
    with Terminal("play", "--resume") as terminal:
        terminal.see("Add a white")
        terminal.see("Move 5")
        assert "12:00" in terminal.text or " 11:" in terminal.text


def test_two_copies_run_at_once_and_a_new_game_keeps_the_old(home):
    with Terminal(*TWO_PEOPLE) as one, Terminal(*TWO_PEOPLE) as two:
        for terminal in (one, two):
            terminal.see("Black to play")
        one.send(":a1\r:a2\r:a3\r")
        two.send(":b1\r:b2\r:b3\r:b4\r")
        one.see("Move 4")
        two.see("Move 5")
        two.send("q1")
        two.see("Your turn")
        two.send("\r")
        two.see("Move 3")
        for terminal in (one, two):
            terminal.send("\x11")
            terminal.wait()
    assert lengths(home) == [2, 3, 4]


def test_while_another_program_holds_the_lock_play_goes_on_and_survives_a_kill(home, old_library):
    with closing(sqlite3.connect(old_library, isolation_level=None)) as other:
        with Terminal(*TWO_PEOPLE) as terminal:
            terminal.see("Black to play")
            terminal.send(":a1\r")
            terminal.until(lambda: len(lengths(home)) == 4)
            other.execute("BEGIN IMMEDIATE")
            terminal.send(":a2\r:a3\r")
            terminal.see("Move 4")
            terminal.until(lambda: any(b"a3" in p.read_bytes() for p in home.glob("*/*.json")))
        other.execute("ROLLBACK")
    with Terminal("play", "--resume") as terminal:
        terminal.see("Move 4")
    assert lengths(home) == [1, 3, 4, 9]


def test_a_damaged_library_is_left_as_it_is_and_its_successor_gets_the_game(home, old_library):
    old_library.write_bytes(b"Dear diary" + old_library.read_bytes()[10:])
    before = library_files(home)
    status, words = still_plays("damaged")
    assert (status, library_files(home)) == (0, before)
    assert str(home / "unsaved") in words
    old_library.unlink()
    with Terminal("play", "--resume") as terminal:
        terminal.see("Move 3")
    assert not list(home.glob("unsaved/*"))


def test_a_newer_library_is_left_as_it_is(home, old_library):
    with closing(sqlite3.connect(old_library)) as database:
        database.execute("PRAGMA user_version = 99")
    before = library_files(home)
    still_plays("newer version")
    assert library_files(home) == before


def test_a_game_that_can_be_written_nowhere_is_printed(home, old_library):
    old_library.chmod(0o444)
    home.chmod(0o555)
    before = library_files(home)
    status, words = still_plays("cannot be written", obey_permissions)
    assert (status, library_files(home)) == (1, before)
    assert ";W[ak]" in words


def test_a_game_started_on_a_full_disk_is_saved_once_there_is_room(home, old_library):
    with Terminal(*TWO_PEOPLE, before=lambda: resource.setrlimit(*limit_files(0))) as terminal:
        terminal.see("Black to play")
        terminal.send(":a1\r")
        terminal.until(lambda: "not being saved" in terminal.words)
        assert lengths(home) == [1, 4, 9]
        resource.prlimit(terminal.process.pid, *limit_files(resource.RLIM_INFINITY))
        terminal.send(":a2\r")
        terminal.until(lambda: lengths(home) == [1, 2, 4, 9])


@pytest.mark.parametrize("has_spare_folder", [True, False])
async def test_a_comment_that_the_library_refuses_is_kept_or_printed(
    home, old_library, has_spare_folder
):
    old_library.write_bytes(b"Dear diary" * 100)
    if not has_spare_folder:
        (home / "unsaved").touch()
    async with using(app := app_at(routes.Analyse(Record(Position.empty(SMALL))))) as user:
        await user.type(";五子 wins")
        await user.press("ctrl+q")
    assert app.has_lost_work != has_spare_folder
    if has_spare_folder:
        old_library.unlink()
        async with using(app_at(routes.OpenLibrary())) as user:
            await user.press("enter")
            await user.see("五子 wins")
    else:
        assert "C[五子 wins]" in app.parting_words[-1]


async def test_a_move_is_not_drawn_until_it_is_on_disk_though_the_library_is_busy(
    home, monkeypatch, tmp_path
):
    monkeypatch.setattr("gomoku_app.ui.game.screen._LONGEST_SAVING", 30)
    library, disk, write = Event(), Event(), unsaved.write_atomically
    monkeypatch.setattr(unsaved, "write_atomically", lambda *file: disk.wait(30) and write(*file))
    async with using(app := app_with()) as user:
        app.services.storage.start(lambda: library.wait(30))
        await user.press("enter")
        is_held = app._batch_count > 0
        disk.set()
        await user.until(lambda: not app._batch_count)
        after_a_crash = shutil.copytree(home, tmp_path / "crashed")
        library.set()
    assert is_held
    assert (lengths(home), list(home.glob("unsaved/*"))) == ([1], [])
    with closing(Library(after_a_crash / "games.db")) as crashed:
        unsaved.UnsavedFolder(after_a_crash / "unsaved").recover(crashed.save)
    assert lengths(after_a_crash) == [1]


async def test_notes_survive_a_kill(home):
    with Terminal("open", "h8i9") as terminal:
        terminal.see("Move 2")
        terminal.send(":j10\r;")
        terminal.see("Done")
        terminal.send("typing")
        terminal.until(lambda: any(b"typing" in p.read_bytes() for p in home.glob("*/*.json")))
        assert lengths(home) == []
        terminal.process.send_signal(signal.SIGKILL)
        terminal.process.wait(20)
    async with using(app_at(routes.OpenLibrary())) as user:
        await user.see("1 game")
        await user.press("enter")
        await user.see("Move 3: J10", "typing")


@pytest.mark.parametrize(("answer", "kept"), [("y", [2]), ("n", [])])
async def test_only_edits_make_a_draft_and_leaving_settles_it(home, monkeypatch, answer, kept):
    monkeypatch.setattr("gomoku_app.ui.analysis.screen._DRAFT_SECONDS", 0.01)
    record = Record.of_moves(Position.empty(SMALL), moves("e5 f6"))
    async with using(app_at(routes.Analyse(record))) as user:
        await user.press(", ,")
        await asyncio.sleep(0.05)
        user.app.services.storage.flush()
        assert list(home.glob("unsaved/*")) == []
        await user.play("a1")
        await user.until(lambda: list(home.glob("unsaved/*.json")))
        await user.press(f"q {answer}")
    assert (lengths(home), list(home.glob("unsaved/*"))) == (kept, [])


async def test_a_move_that_is_saved_as_the_last_screen_closes_is_kept(monkeypatch, home):
    monkeypatch.setattr("gomoku_app.ui.game.screen._LONGEST_SAVING", 30)
    app, disk = app_with(), Event()

    class SlowToClose(Widget):
        async def on_unmount(self):
            disk.set()
            await user.until(lambda: all(worker.is_finished for worker in app.workers))

    async with app.run_test() as pilot:  # Not `using`, which cancels the workers first.
        user = User(pilot)
        await user.post()
        await user.game.mount(SlowToClose())
        app.services.storage.start(lambda: disk.wait(30))
        await user.press("enter escape")
    assert lengths(home) == [1]


def test_a_damaged_settings_file_is_named(settings_file):
    settings_file.write_text("size = = 3")
    with Terminal() as terminal:
        terminal.until(lambda: "cannot be read" in terminal.words)
        terminal.send("1")
        terminal.see("Your turn")
