"""Joins sentences and breaks lines, also for Chinese, which has no spaces between its words."""

import re

_WIDE = "\u3040-\u9fff"  # Kana and Han.
_OPENING = "（“《「"
_CLOSING = "。，、；：？！）”》」"

# What a line may not break within: a word or a wide character, with its punctuation and spaces.
UNBROKEN = re.compile(
    rf"\s*[{_OPENING}]*(?:[^\s{_WIDE}{_OPENING}{_CLOSING}]+|\S)[{_CLOSING}.,;:?!)]*\s*"
)


def joined(*sentences: str) -> str:
    """A Chinese full stop brings its own space."""
    return re.sub("([。？！]) ", r"\1", " ".join(filter(None, sentences)))


def wrapped(text: str, width: int) -> list[str]:
    """In lines of at most `width` cells, unless one word is longer."""
    from rich.cells import cell_len

    lines: list[str] = []
    for word in UNBROKEN.findall(text):
        if lines and cell_len(lines[-1] + word.rstrip()) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]
