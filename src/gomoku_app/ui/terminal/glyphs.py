"""Stand-ins for the characters that a terminal cannot draw."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_STAND_INS = {
    **dict.fromkeys("─━▔▁–—", "-"),
    **dict.fromkeys("│┃▌▐▏▕▊▎", "|"),
    **dict.fromkeys("·•…", "."),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict(zip("‹›←→↑↓▲▼×●○✓", "<><>^v^vx*o+", strict=True)),
}


@lru_cache(maxsize=4096)
def as_ascii(text: str) -> str:
    """Of the same width."""
    return "".join(c if c.isascii() else _stand_in(c) for c in _spelled_out(text))


@lru_cache(maxsize=4096)
def without_ambiguous_width(text: str) -> str:
    text = _spelled_out(text)
    return "".join(_stand_in(c) if unicodedata.east_asian_width(c) == "A" else c for c in text)


def _spelled_out(text: str) -> str:
    """No one character will do for this sign, so it takes its spaces too."""
    return text.replace(" ± ", "+/-")


def _stand_in(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if "─" <= character <= "╿":
        return "+"
    if "▀" <= character <= "▟":
        return "#"
    bare = unicodedata.normalize("NFD", character)[0]
    return (bare if bare.isascii() else "?") * cell_len(character)
