"""Replaces the home folder's data with a backup's, and keeps the old data aside."""

import errno
import json
import os
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.library.backup import (
    BEING_RESTORED,
    DATABASE_FILES,
    FORMAT,
    MANIFEST,
    OLD_DATA,
    SETTINGS,
    Home,
)
from gomoku_app.library.locks import take_lock

# These are moved aside even if the backup lacks them. Files that are not ours stay where they are.
_OUR_NAMES = {"games.db", "books.db", "unsaved", "server", SETTINGS}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


class RestoreProblem(Problem):
    NOT_A_BACKUP = N_("{name} was not written by gomoku backup. For games, use gomoku import.")
    DAMAGED = N_("{name} is damaged ({cause}). Nothing was restored.")
    NEWER = N_("{name} is from a newer version of gomoku. Upgrade to restore it.")
    NEEDS_FORCE = N_(
        "{path} already has data. Add --force to restore anyway; the old data is then kept aside."
    )
    IN_USE = N_("gomoku is running with {path}. Quit it, and stop any host, before you restore.")
    FAILED = N_("Nothing was restored: {path}: {cause}.")


def restore(home: Home, backup: Path, force: bool) -> tuple[int, Path | None]:
    """Restore a backup. Return its file count, and the folder with the old data if there was any.

    The backup is unpacked and checked whole before anything is moved, so an error changes nothing.
    """
    staging = home.folder / BEING_RESTORED
    with _naming_trouble(backup, home), zipfile.ZipFile(backup) as archive:
        files = _files_of(archive, backup)
        new = {file.filename.partition("/")[0] for file in files}
        old = _existing(home, new | _OUR_NAMES)
        if old and not force:
            raise GomokuError(RestoreProblem.NEEDS_FORCE, path=home.folder)
        if _is_in_use(home.folder):
            raise GomokuError(RestoreProblem.IN_USE, path=home.folder)
        try:
            _unpack(archive, files, staging)
            archive.close()  # The backup itself may be among what is moved.
            old = _existing(home, new | _OUR_NAMES)
            return len(files), _swap(home, old, staging, sorted(new))
        finally:
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _naming_trouble(backup: Path, home: Home) -> Iterator[None]:
    """Turn a damaged zip file or a system error inside the block into a GomokuError."""
    try:
        yield
    except _DAMAGE as error:
        with suppress(OSError), backup.open("rb") as file:
            if file.read(2) != b"PK":
                raise GomokuError(RestoreProblem.NOT_A_BACKUP, name=backup) from None
        raise GomokuError(RestoreProblem.DAMAGED, name=backup, cause=error) from None
    except OSError as error:
        path = error.filename or home.folder
        raise GomokuError(RestoreProblem.FAILED, path=path, cause=cause_of(error)) from None


def _files_of(archive: zipfile.ZipFile, backup: Path) -> list[zipfile.ZipInfo]:
    """Return a backup's files, once it is clear that they are ours and all stay in the folder."""
    not_a_backup = GomokuError(RestoreProblem.NOT_A_BACKUP, name=backup)
    try:
        with archive.open(MANIFEST) as manifest:
            is_newer = json.loads(manifest.read(10_000))["format"] > FORMAT
    except (LookupError, ValueError, TypeError):
        raise not_a_backup from None
    if is_newer:
        raise GomokuError(RestoreProblem.NEWER, name=backup)
    files = [file for file in archive.infolist() if not file.is_dir() and file.filename != MANIFEST]
    if any({"", ".", "..", BEING_RESTORED} & set(file.filename.split("/")) for file in files):
        raise not_a_backup
    return files


def _existing(home: Home, names: set[str]) -> list[str]:
    """Return those of the names that are in the home folder, with any database's other files."""
    databases = [name for name in names if name.endswith(".db")]
    names = names | {name + ending for name in databases for ending in DATABASE_FILES}
    return sorted(name for name in names if os.path.lexists(home.path_of(name)))


def _is_in_use(folder: Path) -> bool:
    """Tell whether an app has a database open, or an app or a host holds one of its locks."""
    for path in folder.glob("*/*.lock"):
        with suppress(sqlite3.Error):
            if not (lock := take_lock(path)):
                return True
            lock.close()
    return any(_is_open(folder / name) for name in ("games.db", "books.db"))


def _is_open(path: Path) -> bool:
    """Tell whether another program has this database open."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, 0, isolation_level=None, uri=True)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except (sqlite3.Error, UnicodeDecodeError) as error:  # The message may quote damaged text.
        return bool(getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY)
    return False


def _unpack(archive: zipfile.ZipFile, files: list[zipfile.ZipInfo], staging: Path) -> None:
    """Unpack the files into a new staging folder, with their permissions, and sync them to disk."""
    shutil.rmtree(staging, ignore_errors=True)  # A restore that was killed may have left it.
    staging.mkdir(0o700, parents=True)
    if sum(file.file_size for file in files) > shutil.disk_usage(staging).free:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    for file in files:
        path = Path(archive.extract(file, staging))
        with path.open("rb+") as written:
            os.fsync(written.fileno())
        path.chmod(file.external_attr >> 16 & 0o755 | 0o600)
    for folder in filter(Path.is_dir, staging.iterdir()):
        folder.chmod(0o700)  # A host's folder has its key and its visitors' games.


def _swap(home: Home, old: list[str], staging: Path, new: list[str]) -> Path | None:
    """Move the old data aside and the new data in, or else undo the moves. Return the aside."""
    prefix = time.strftime(f"{OLD_DATA}%Y-%m-%d-")
    aside = Path(mkdtemp(prefix=prefix, dir=home.folder)) if old else None
    moves = [(home.path_of(name), aside / name) for name in old if aside]
    moves += [(staging / name, home.path_of(name)) for name in new]
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            shutil.move(target, source)
        if aside:
            aside.rmdir()
        raise
    return aside
