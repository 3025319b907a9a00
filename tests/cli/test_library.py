import gzip
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_app.cli import main
from gomoku_app.library.autosave import Autosave
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import WorkingCopy, row_of
from gomoku_app.records import read_file
from tests.support.driving import state_of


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


def test_an_export_has_the_games_that_were_set_aside(home, tmp_path):
    (tmp_path / "damaged.db").write_text("Not a library." * 10)
    with closing(Library(tmp_path / "damaged.db")) as damaged:
        autosave = Autosave(damaged, home / "unsaved", print)
        assert not autosave.save(WorkingCopy(), row_of(state_of("h8 i9"), "2026-12-26", 0))
    assert main(["export", "all.sgf"]) == 0
    assert [len(game.moves()) for game in read_file("all.sgf").records] == [2]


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
