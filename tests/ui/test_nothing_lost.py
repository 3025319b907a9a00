"""Saving, with real processes and files."""

import ctypes
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from gomoku_app.library.library import Library
from tests.library.test_library import VERSION_1
from tests.support.terminal import Terminal

TWO_PEOPLE = ("play", "--as", "both", "--size", "11")


def lengths(home):
    with closing(Library(home / "games.db")) as library:
        return sorted(entry.moves for entry in library.entries())


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir()}


def obey_permissions():
    """Root may write anywhere, until it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


def still_plays(notice, before=None):
    with Terminal(*TWO_PEOPLE, size=(100, 30), before=before) as terminal:
        terminal.see("Black to play")
        terminal.send("\r:a1\r")
        terminal.until(lambda: notice in terminal.words)
        terminal.see("Move 3")
        terminal.send("q")
        terminal.see("Continue")
        terminal.send("2")
        terminal.see("Move 3")
        terminal.send("\x11")
        assert terminal.wait() == 0


@pytest.mark.parametrize("end", ["kill", "hang up", "quit"])
def test_a_game_goes_on_with_its_clocks_and_swap2_phase(end):
    with Terminal(*TWO_PEOPLE, "--opening", "swap2", "--clock", "2+600") as terminal:
        terminal.see("Swap2: place")
        terminal.send(":f6\r:g7\r:c3\ra:d9\r")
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
        terminal.see("Swap2: add a white")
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
        two.send("q")
        two.see("Continue")
        two.send("1")
        two.see("Your turn")
        two.send("\r")
        two.see("Move 3")
    assert lengths(home) == [2, 3, 4]


@pytest.mark.parametrize("fault", ["damaged", "newer version", "cannot be written"])
def test_a_library_that_cannot_be_used_is_left_as_it_is(home, fault):
    home.mkdir()
    path = home / "games.db"
    shutil.copy(VERSION_1, path)
    if fault == "damaged":
        path.write_bytes(b"Dear diary" + path.read_bytes()[10:])
    elif fault == "newer version":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        path.chmod(0o444)
        home.chmod(0o555)
    before = contents(home)
    still_plays(fault, obey_permissions)
    assert contents(home) == before


def test_when_no_file_can_grow_the_old_games_survive(home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "games.db")
    still_plays("not being saved", lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert lengths(home) == [1, 4, 9]


def test_a_damaged_settings_file_is_named(home):
    home.mkdir()
    (home / "settings.toml").write_text("size = = 3")
    with Terminal() as terminal:
        terminal.until(lambda: "cannot be read" in terminal.words)
        terminal.send("1")
        terminal.see("Your turn")
