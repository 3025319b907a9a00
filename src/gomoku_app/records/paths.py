"""Understands paths as people type them, and as terminals paste a file that is dragged in."""

import os
import re
import shlex
from pathlib import Path

_LONGEST_DROP = 100_000  # Anything longer is a pasted game.
# Terminals may name this machine as the host, and people put a drive in the host's place.
_FILE_URL = re.compile(r"file://(?:[\w.-]*/|(?=[a-z]:[/\\]))([^?]+).*", re.IGNORECASE)


def typed_path(text: str) -> Path:
    """Return the absolute path that someone typed.

    It may be quoted, have backslashes before its spaces, or start with ~ or file://.
    """
    typed = text.strip()
    words = _words(typed)
    is_one_word = len(words) == 1 and not os.path.lexists(_path(typed))
    return _path(words[0] if is_one_word else typed)


def dropped_paths(text: str) -> list[Path]:
    """Return the files and folders that a paste names, or nothing unless they all exist."""
    if not text.strip() or len(text) > _LONGEST_DROP:
        return []
    lines = [typed_path(line) for line in text.splitlines() if line.strip()]
    for paths in (lines, list(map(_path, _words(text)))):
        if paths and all(map(os.path.exists, paths)):
            return paths
    return []


def _words(text: str) -> list[str]:
    """Split text as a shell would, except that a backslash in a Windows path escapes nothing."""
    if text.startswith("& '"):  # PowerShell puts & before a path, and doubles its apostrophes.
        text = text.replace("''", "'\"'\"'")
    lexer = shlex.shlex(text.removeprefix("& "), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    start = text.lstrip("&'\" ")
    if os.name == "nt" or start.startswith(("\\\\", ".\\", "..\\")) or start[1:3] == ":\\":
        lexer.escape = ""
    if not any(word.startswith(("'", '"')) for word in text.split()):
        lexer.quotes = ""  # They are part of a name, such as Ann's and Bob's.
    try:
        return list(lexer)
    except ValueError:
        return []


def _path(name: str) -> Path:
    """Return the absolute path for a name that may start with ~ or be a file:// URL."""
    if url := _FILE_URL.fullmatch(name):
        from urllib.request import url2pathname

        name = url2pathname("/" + url[1])
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (Path raises on ~nobody)
