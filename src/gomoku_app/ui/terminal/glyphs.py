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
    """Return the text in ASCII, at the same width."""
    return "".join(c if c.isascii() else _stand_in(c) for c in _spelled_out(text))


@lru_cache(maxsize=4096)
def without_ambiguous_width(text: str) -> str:
    """Replace with ASCII the characters that East Asian terminals may draw two cells wide."""
    text = _spelled_out(text)
    return "".join(_stand_in(c) if unicodedata.east_asian_width(c) == "A" else c for c in text)


def _spelled_out(text: str) -> str:
    """Replace ± and its two spaces with +/-, since no single ASCII character will do."""
    return text.replace(" ± ", "+/-")


def _stand_in(character: str) -> str:
    """Return the ASCII that looks most like a character, at the same width."""
    if character in _STAND_INS:
        return _STAND_INS[character]
    if "─" <= character <= "╿":
        return "+"
    if "▀" <= character <= "▟":
        return "#"
    bare = unicodedata.normalize("NFD", character)[0]
    return (bare if bare.isascii() else "?") * cell_len(character)
