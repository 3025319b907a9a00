"""Writes the home folder into a zip file, consistently even while the app or a host runs."""

import json
import os
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from gomoku_app import __version__
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records.atomic import DRAFTS

MANIFEST, FORMAT = "gomoku-backup.json", 1
SETTINGS = "settings.toml"
OLD_DATA, BEING_RESTORED = "before-restore-", ".restoring"  # These are folders that restore makes.
DATABASE_FILES = ("", "-wal", "-shm", "-journal")  # These are the endings of a database's files.

_LEFT_OUT = (
    *(f"*.db{ending}" for ending in DATABASE_FILES[1:]),  # A snapshot has what these hold.
    *("*.lock", "*.lock-journal", DRAFTS, f"*/{DRAFTS}", "server/guests"),
    *(f"{OLD_DATA}*", BEING_RESTORED, MANIFEST),
)
_LOCK_SECONDS = 10


class BackupProblem(Problem):
    NOTHING = N_("There is nothing to back up in {path} yet.")
    UNREADABLE = N_("{path} cannot be read ({cause}), so no backup was made.")
    DAMAGED = N_("{path} is damaged. The backup holds it as it is.")


class Home(NamedTuple):
    """Where gomoku keeps its data. On Linux the settings are usually outside the folder."""

    folder: Path
    settings: Path

    def path_of(self, name: str) -> Path:
        """Return where a file of a backup belongs."""
        return self.settings if name == SETTINGS else self.folder / name


def back_up(home: Home, output: BinaryIO, target: Path) -> tuple[int, list[GomokuError]]:
    """Write the backup to `output`, which becomes `target`. Return its file count and warnings."""
    warnings: list[GomokuError] = []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in _names(home):
            if (path := home.path_of(name)).resolve() != target.resolve():
                warnings += _add(archive, name, path)
        if not (count := len(archive.namelist())):
            raise GomokuError(BackupProblem.NOTHING, path=home.folder)
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": __version__}))
    return count, warnings


def _names(home: Home) -> Iterator[str]:
    """Yield the files to back up, in an order in which a game on the move is never missed.

    Games move from `unsaved/` into the library, and from a host's database into the libraries in
    its subfolders. So `unsaved/` comes first, and a folder's files come before its subfolders.
    """
    if home.settings.is_file():
        yield SETTINGS
    seen: set[Path] = set()
    for top in ("unsaved", ""):
        names = _files_under(home.folder, PurePosixPath(top), seen)
        yield from (name for name in names if name != SETTINGS)


def _files_under(root: Path, inner: PurePosixPath, seen: set[Path]) -> Iterator[str]:
    """Yield the files to back up under `root / inner`, with paths relative to `root`."""
    folder = root / inner
    if not folder.is_dir() or folder.resolve() in seen:  # A link may lead back to a parent.
        return
    seen.add(folder.resolve())
    try:
        names = [inner / name for name in sorted(os.listdir(folder))]  # noqa: PTH208
    except OSError as error:
        raise GomokuError(BackupProblem.UNREADABLE, path=folder, cause=cause_of(error)) from None
    kept = [name for name in names if not any(fnmatch(str(name), each) for each in _LEFT_OUT)]
    yield from (str(name) for name in kept if (root / name).is_file())
    for name in kept:
        yield from _files_under(root, name, seen)


def _add(archive: zipfile.ZipFile, name: str, path: Path) -> list[GomokuError]:
    """Add a file, or a snapshot if it is a database. Return a warning if it is damaged."""
    if not name.endswith(".db"):
        _add_file(archive, name, path)
        return []
    with TemporaryDirectory(prefix="gomoku-") as folder:
        try:
            is_whole = _snapshot(path, snapshot := Path(folder, "snapshot"))
        except (sqlite3.Error, UnicodeDecodeError) as error:  # The message may quote damaged text.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            is_whole = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if not is_whole and code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise GomokuError(BackupProblem.UNREADABLE, path=path, cause=error) from None
            # Nothing can be writing to a database that cannot be opened, so its bytes will do.
            for ending in ("", "-wal"):
                _add_file(archive, name + ending, Path(f"{path}{ending}"))
        else:
            shutil.copymode(path, snapshot)
            _add_file(archive, name, snapshot)
    return [] if is_whole else [GomokuError(BackupProblem.DAMAGED, path=path)]


def _snapshot(path: Path, snapshot: Path) -> bool:
    """Copy a database as it is at one moment, and return whether the copy is undamaged."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(uri, _LOCK_SECONDS, isolation_level=None, uri=True)) as database,
        closing(sqlite3.connect(snapshot)) as copy,
    ):
        database.execute("BEGIN")  # `backup` would wait for ever for a lock, and this does not.
        database.execute("SELECT count(*) FROM sqlite_master")
        database.backup(copy)
        return bool(copy.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _add_file(archive: zipfile.ZipFile, name: str, path: Path) -> None:
    """Copy a file into the archive, unless it has gone."""
    try:
        info = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
        file = path.open("rb")
    except FileNotFoundError:
        return  # A running app has removed it.
    except OSError as error:
        raise GomokuError(BackupProblem.UNREADABLE, path=path, cause=cause_of(error)) from None
    info.compress_type = zipfile.ZIP_DEFLATED
    with file, archive.open(info, "w") as member:
        shutil.copyfileobj(file, member)
