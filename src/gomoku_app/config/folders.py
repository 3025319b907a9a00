"""The one module that knows where files go."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def settings_path() -> Path:
    return _folder(platformdirs.user_config_path) / "settings.toml"


def library_path() -> Path:
    return _folder(platformdirs.user_data_path) / "games.db"


def books_path() -> Path:
    return library_path().with_name("books.db")


def unsaved_folder() -> Path:
    """Return the folder in which games and notes wait until the library has them."""
    return library_path().with_name("unsaved")


def crash_log_path() -> Path:
    return _folder(platformdirs.user_log_path) / "crash.log"


def _folder(usual: Callable[..., Path]) -> Path:
    """Return GOMOKU_HOME if it is set, and otherwise the folder that platformdirs gives."""
    home = os.environ.get("GOMOKU_HOME")
    return Path(home).expanduser() if home else usual("gomoku", appauthor=False)
