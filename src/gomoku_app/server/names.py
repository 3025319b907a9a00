"""Visitors' names: short, plain, and never to be taken for each other."""

import unicodedata

from rich.cells import set_cell_size

WIDTH = 11  # Columns. The game screen shows this many beside a clock, so no tag is cut off.
_LOOKALIKES = {"0": "o", "1": "l", "i": "l", "5": "s", "rn": "m", "vv": "w"}
_PUNCTUATION = "-_."
_NOBODY = "visitor"


def tidy(asked: str) -> str:
    """Letters and digits of any left-to-right script, and a little punctuation."""
    kept = "".join(filter(_is_plain, unicodedata.normalize("NFKC", asked)))
    return _cut(kept.strip(_PUNCTUATION), WIDTH) or _NOBODY


def likeness(name: str) -> str | None:
    """The same for names that look the same. None for one that must always carry a tag.

    That is any name outside ASCII, since most scripts have letters that pass for Latin ones.
    """
    if not name.isascii():
        return None
    shape = "".join(filter(str.isalnum, name.lower()))
    for letters, twin in _LOOKALIKES.items():
        shape = shape.replace(letters, twin)
    return None if shape in ("you", "computer", "draws") else shape


def tagged(name: str, tag: str) -> str:
    return _cut(name, WIDTH - len(tag)) + tag


def _is_plain(character: str) -> bool:
    # Right-to-left letters would move the tag. The Hangul fillers are letters that do not show.
    is_letter = character.isalnum() and unicodedata.bidirectional(character) in ("L", "EN")
    return character in _PUNCTUATION or (is_letter and not "\u1100" <= character <= "\u11ff")


def _cut(name: str, columns: int) -> str:
    return set_cell_size(name[:columns], columns).rstrip()
