"""Locks between processes, which the system releases when their holder ends or is killed."""

import sqlite3
from pathlib import Path


def take_lock(path: Path) -> sqlite3.Connection | None:
    """Lock a file until the returned connection is closed. Return None if it is locked already.

    SQLite's locks work alike on every system. If the file cannot be made, raise sqlite3.Error.
    """
    lock = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        return None
    return lock
