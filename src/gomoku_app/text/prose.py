"""Joins sentences and breaks lines, also for Chinese, which has no spaces between its words."""

import re

_WIDE = "\u3040-\u9fff"  # These are the kana and the Chinese characters.
_OPENING = "（“《「"
_CLOSING = "。，、；：？！）”》」"

# No line breaks inside this: a word or a wide character, with its punctuation and spaces.
UNBROKEN = re.compile(
    rf"\s*[{_OPENING}]*(?:[^\s{_WIDE}{_OPENING}{_CLOSING}]+|\S)[{_CLOSING}.,;:?!)]*\s*"
)


def joined(*sentences: str) -> str:
    """Join the sentences that are not empty, with a space except after Chinese punctuation."""
    return re.sub("([。？！]) ", r"\1", " ".join(filter(None, sentences)))


def wrapped(text: str, width: int) -> list[str]:
    """Break text into lines of at most `width` cells. A longer word gets a line to itself."""
    from rich.cells import cell_len

    lines: list[str] = []
    for word in UNBROKEN.findall(text):
        if lines and cell_len(lines[-1] + word.rstrip()) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]
