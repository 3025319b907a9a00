"""Visitors' names, which are short, plain, and cannot be mistaken for each other."""

import unicodedata

from rich.cells import set_cell_size

WIDTH = 11  # Columns. The game screen shows this many beside a clock, so no tag is cut off.
_LOOKALIKES = {"0": "o", "1": "l", "i": "l", "5": "s", "rn": "m", "vv": "w"}
_PUNCTUATION = "-_."
_NOBODY = "visitor"


def tidy(asked: str) -> str:
    """Return the name that was asked for, cut to `WIDTH` columns and to its plain characters."""
    kept = "".join(filter(_is_plain, unicodedata.normalize("NFKC", asked)))
    return _cut(kept.strip(_PUNCTUATION), WIDTH) or _NOBODY


def likeness(name: str) -> str | None:
    """Return a form that all lookalikes of a name share, or None if nobody may own the name.

    Nobody may own a name outside ASCII, since most scripts have letters that pass for Latin ones.
    """
    if not name.isascii():
        return None
    shape = "".join(filter(str.isalnum, name.lower()))
    for letters, twin in _LOOKALIKES.items():
        shape = shape.replace(letters, twin)
    return None if shape in ("you", "computer", "draws") else shape


def tagged(name: str, tag: str) -> str:
    """Return the name with a tag after it, shortened so that both fit in `WIDTH` columns."""
    return _cut(name, WIDTH - len(tag)) + tag


def _is_plain(character: str) -> bool:
    """Return whether a character is a visible left-to-right letter, a digit, or one of -_."""
    # Right-to-left letters would move the tag. The Hangul fillers are letters that do not show.
    is_letter = character.isalnum() and unicodedata.bidirectional(character) in ("L", "EN")
    return character in _PUNCTUATION or (is_letter and not "\u1100" <= character <= "\u11ff")


def _cut(name: str, columns: int) -> str:
    """Return the start of a name that fits in so many columns."""
    return set_cell_size(name[:columns], columns).rstrip()
