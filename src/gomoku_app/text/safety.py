"""Keeps users' text from acting on the terminal."""

import re

# Control characters, the marks that reorder text, and the stand-ins for undecodable bytes.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str, *, lines: bool = False) -> str:
    """`text` with nothing that a terminal would obey. Line breaks stay only with `lines`."""
    spaced = text.replace("\r\n", "\n").replace("\t", " ")
    return _UNSAFE.sub("?", spaced if lines else spaced.replace("\n", " "))
