import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_app.cli import main
from gomoku_app.config.folders import library_path, settings_path
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.records import read
from gomoku_app.server.database import HostDatabase


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    assert main(["import", "h8"]) == 0
    (home / "settings.toml").write_text("size = 19")


def count(path):
    with closing(Library(path)) as library:
        return library.count()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_backup_has_what_a_running_app_and_host_have_committed(home, monkeypatch):
    with (
        closing(HostDatabase(home / "server")) as host,
        closing(Library(home / "games.db")) as app,
        closing(sqlite3.connect(app.path, isolation_level=None)) as reader,
    ):
        number = host.key_number("ann", 10)
        reader.execute("BEGIN")  # While it reads, new games stay in the log.
        reader.execute("SELECT * FROM games")
        app.save(row_for(read("a1").records[0]))
        with app.writing() as database:
            database.execute("DELETE FROM games")
            assert main(["backup", "all.zip"]) == 0
    monkeypatch.setenv("GOMOKU_HOME", "new")
    assert main(["restore", "all.zip"]) == 0
    assert count(Path("new/games.db")) == 2
    assert [path.name for path in Path("new/server").iterdir()] == ["host.db"]
    with closing(HostDatabase(Path("new/server"))) as host:
        assert host.key_number("ann", 0) == number


def test_everything_but_passing_files_is_in_it_and_secrets_stay_private(home, monkeypatch):
    for name in ("books/a.sgf", "server/host_key", "server/guests/a/b", "server/host.lock"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch(0o600)
    for _ in range(2):
        assert main(["backup", str(home / "all.zip"), "--force"]) == 0
    monkeypatch.setenv("GOMOKU_HOME", "new")
    assert main(["restore", str(home / "all.zip")]) == 0
    names = {path.relative_to("new").as_posix() for path in contents(Path("new"))}
    assert names == {"books/a.sgf", "games.db", "server/host_key", "settings.toml"}
    for private in (home / "all.zip", Path("new/server"), Path("new/server/host_key")):
        assert private.stat().st_mode & 0o077 == 0


def test_the_settings_go_back_to_their_own_folder(monkeypatch, tmp_path):
    assert main(["backup", "all.zip"]) == 0
    monkeypatch.delenv("GOMOKU_HOME")
    for kind in ("config", "data"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, k=kind, **__: Path(k))
    assert main(["restore", "all.zip"]) == main(["backup", "again.zip"]) == 0
    assert (settings_path().read_text(), count(library_path())) == ("size = 19", 1)
    with zipfile.ZipFile("again.zip") as archive:
        assert archive.read("settings.toml") == b"size = 19"


def test_restoring_over_data_takes_force_and_keeps_that_data_aside(home, capsys):
    assert main(["backup", "all.zip"]) == main(["import", "a1"]) == 0
    (home / "unsaved").mkdir()
    (home / "diary.txt").touch()
    assert (main(["restore", "all.zip"]), count(home / "games.db")) == (1, 2)
    assert main(["restore", "all.zip", "--force"]) == 0
    (aside,) = home.glob("before-restore-*")
    assert (count(home / "games.db"), count(aside / "games.db")) == (1, 2)
    assert (aside / "unsaved").exists() and (home / "diary.txt").exists()
    out, err = capsys.readouterr()
    assert "--force" in err and str(aside) in out


@pytest.mark.parametrize(
    "run", [lambda home: HostDatabase(home / "server"), lambda home: Library(home / "games.db")]
)
def test_nothing_is_restored_under_a_running_app_or_host(home, run, capsys):
    assert main(["backup", "all.zip"]) == 0
    with closing(run(home)):
        assert main(["restore", "all.zip", "--force"]) == 1
    assert "is running" in capsys.readouterr().err


def add(name, content):
    with zipfile.ZipFile("all.zip", "w" if name.endswith("json") else "a") as archive:
        archive.writestr(name, content)


def overwrite(change):
    Path("all.zip").write_bytes(change(Path("all.zip").read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda: overwrite(lambda data: data[:-30]), "is damaged"),
        (lambda: overwrite(lambda data: data[:400] + bytes(20) + data[420:]), "is damaged"),
        (lambda: overwrite(lambda data: b"(;B[hh])"), "use gomoku import"),
        (lambda: add("games.json", "{}"), "use gomoku import"),
        (lambda: add("../outside", "text"), "was not written by gomoku backup"),
        (lambda: add("gomoku-backup.json", '{"format": 2}'), "newer version"),
        (lambda: Path("all.zip").unlink(), "No such file"),
    ],
)
def test_a_bad_backup_changes_nothing(home, spoil, message, capsys):
    assert main(["backup", "all.zip"]) == 0
    spoil()
    before = contents(home)
    assert (main(["restore", "all.zip", "--force"]), contents(home)) == (1, before)
    assert message in capsys.readouterr().err


def test_a_restore_that_fails_half_way_is_undone(home, monkeypatch):
    assert main(["backup", "all.zip"]) == main(["import", "a1"]) == 0
    before, move = contents(home), shutil.move

    def fail_on_the_last(source, target):
        if source.match(".restoring/settings.toml"):
            raise PermissionError
        move(source, target)

    monkeypatch.setattr("shutil.move", fail_on_the_last)
    assert (main(["restore", "all.zip", "--force"]), contents(home)) == (1, before)


def test_a_damaged_library_is_backed_up_as_it_is_with_a_warning(home, capsys):
    (home / "games.db").write_bytes(diary := b"Dear diary" * 100)
    assert main(["backup", "all.zip"]) == 0
    with zipfile.ZipFile("all.zip") as archive:
        assert archive.read("games.db") == diary
    assert "is damaged" in capsys.readouterr().err


def test_an_empty_home_gives_no_backup(home):
    shutil.rmtree(home)
    assert (main(["backup", "all.zip"]), list(Path().iterdir())) == (1, [])


def test_a_library_whose_table_definitions_are_damaged_can_be_restored_over(home, capsys):
    assert main(["backup", "all.zip"]) == 0
    path = home / "games.db"
    path.write_bytes(path.read_bytes().replace(b"black TEXT NOT NULL", b"black TEXT NOT NUL\x9b"))
    assert (main(["export", "all.sgf"]), main(["backup", "damaged.zip"])) == (1, 0)
    assert capsys.readouterr().err.count("is damaged") == 2
    assert (main(["restore", "all.zip", "--force"]), count(path)) == (0, 1)
