"""Keeps users' text from acting on the terminal."""

import re

# This matches control characters, marks that reorder text, and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str, *, lines: bool = False) -> str:
    """Return text with its control characters replaced, so that a terminal only shows it.

    Line breaks become spaces, unless `lines` keeps them.
    """
    spaced = text.replace("\r\n", "\n").replace("\t", " ")
    return _UNSAFE.sub("?", spaced if lines else spaced.replace("\n", " "))
