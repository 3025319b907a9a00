import gzip
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gomoku_app.cli import main
from gomoku_app.game import Rules
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.library.unsaved import UnsavedFolder
from gomoku_app.library.working_copy import WorkingCopy, row_of
from gomoku_app.records import read, read_file
from tests.support.driving import YOU_FIRST, state_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_games_go_in_once_and_come_out_oldest_first(capsys):
    Path("a.gz").write_bytes(gzip.compress("(;PB[Ян];B[hh]C[Note])(;B[zz])".encode("cp866")))
    assert main(["import", "a.gz", "a1 a2", "a.gz", "--encoding", "cp866", "--me", "ян"]) == 0
    assert main(["export", "all.sgf"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Imported 2 games. 1 was already in the library. Skipped 2 games")
    assert out.endswith("Wrote 2 games to all.sgf.\n")
    assert err.startswith("gomoku: warning: a.gz: Game 2 was skipped.")
    first, second = read_file("all.sgf").records
    assert (first.black, first.root.children[0].comment, len(second.moves())) == ("Ян", "Note", 2)
    assert '"you":"black"' in first.root.properties["LIB"][0]
    assert [main(["export", "all.sgf", *force]) for force in ([], ["--force"])] == [1, 0]


def lengths(name):
    return [len(game.moves()) for game in read_file(name).records]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_an_export_has_the_games_that_wait_to_be_saved(home, is_damaged):
    with closing(Library(home / "games.db")) as library:
        slot = library.save(row_of(state_of("h8"), "2026-12-26", 0))
    with closing(UnsavedFolder(home / "unsaved")) as unsaved:
        unsaved.put(WorkingCopy(slot), 0, row_of(state_of("h8 i9"), "2026-12-26", 0))
    if is_damaged:
        (home / "games.db").write_text("Not a library." * 10)
    assert (main(["export", "all.sgf"]), lengths("all.sgf")) == (is_damaged, [2])


@pytest.mark.parametrize("damage", ["a page", "the end"])
def test_an_export_of_a_damaged_library_has_every_game_that_can_be_read(home, damage, capsys):
    path = home / "games.db"
    with closing(Library(path)) as library:
        library.save(row_of(state_of("a1 b1 a2 b2 a3 b3 a4 b4 a5", Rules(), YOU_FIRST), "", 0))
        library.add(row_for(read(f"(;PB[player {n}.];B[hh])").records[0]) for n in range(100))
        library.delete(2)
    data = path.read_bytes()
    page = data.rindex(b"player 50.") // 4096 * 4096
    data = data[:page] + (bytes(4096) + data[page + 4096 :] if damage == "a page" else b"")
    path.write_bytes(data)
    assert main(["export", "all.sgf"]) == 1
    first, *rest = read_file("all.sgf").records
    left = [name for n in range(1, 100) if f"PB[{(name := f'player {n}.')}]".encode() in data]
    assert [game.black for game in rest] == left
    assert "results" in first.root.properties["LIB"][0] or damage == "the end"
    assert f"{99 - len(left)} games could not be read" in capsys.readouterr().err
    assert path.read_bytes() == data


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files without a name.")
def test_a_killed_export_leaves_no_file(home):
    assert main(["import", "h8"]) == 0
    killed = "import os, gomoku_app.cli; os.fsync = lambda _: os._exit(9); gomoku_app.cli.main()"
    assert subprocess.run([sys.executable, "-c", killed, "export", "all.sgf"]).returncode == 9
    assert list(Path().iterdir()) == [Path(home.name)]


def test_elsewhere_the_next_export_removes_what_a_killed_one_left(monkeypatch):
    assert main(["import", "h8"]) == 0
    monkeypatch.setattr("gomoku_app.records.atomic.sys", SimpleNamespace(platform="darwin"))
    for name in (".gomoku-old.tmp", ".gomoku-growing.tmp"):
        Path(name).touch()
    os.utime(".gomoku-old.tmp", (0, 0))
    assert (main(["export", "all.sgf"]), lengths("all.sgf")) == (0, [1])
    assert list(Path().glob(".gomoku*")) == [Path(".gomoku-growing.tmp")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("import h8 absent.sgf", "absent.sgf: There is no such file."),
        ("import empty.sgf", "empty.sgf: It is empty."),
        ("import h8 --encoding klingon", '"klingon" is not an encoding'),
        ("export out.sgf", "The library has no games yet."),
        ("export out.psq", "does not end in .sgf"),
    ],
)
def test_a_refusal_writes_nothing(arguments, cause, capsys):
    Path("empty.sgf").touch()
    assert main(arguments.split()) != 0
    assert cause in capsys.readouterr().err
    assert list(Path().iterdir()) == [Path("empty.sgf")]


@pytest.mark.parametrize("arguments", ["import h8", "export out.sgf"])
def test_a_damaged_library_is_named(arguments, home, capsys):
    home.mkdir()
    (home / "games.db").write_text("not a library at all, but long enough to be looked at")
    assert main(arguments.split()) == 1
    assert "is damaged" in capsys.readouterr().err
