"""Splits a typed game into tokens. Whatever the grammar does not cover is a `word`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gomoku_app.game import Colour, Ending, Outcome

# Each character is replaced by exactly one, so offsets also hold in the text as it was typed.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= str.maketrans("‐‑–—−【】。、", "-----[].,")

_POINT = r"[a-z][-,]?[0-9]{1,4}(?![0-9])"
_MOVE = rf"{_POINT}|pass(?=pass|[a-z][0-9]|[^a-z]|$)|(?<![-|])--(?![->|])"
_BLACK, _WHITE = "black|[黑黒]方?|●", "white|白方?|○"
_NUMBERED_MOVE = rf"(?:[0-9]{{1,3}}[.) ]++)?(?:{_MOVE})"
_ENDS = r"(?![ \t]*+[^\W\d])"  # No other word follows.
_WINS, _RESIGNS = f"(?:wins|won|[胜勝]){_ENDS}", f"(?:resign(?:s|ed)?|认输){_ENDS}"
_RESULTS = {
    f"1[-:]0(?![0-9])|(?:{_BLACK}) ?{_WINS}": Outcome(Ending.STATED, Colour.BLACK),
    f"0[-:]1(?![0-9])|(?:{_WHITE}) ?{_WINS}": Outcome(Ending.STATED, Colour.WHITE),
    f"(?:1/2|½|0[.,]5) ?[-:] ?(?:1/2|½|0[.,]5)|(?:drawn?|和棋){_ENDS}": Outcome(Ending.STATED),
    f"(?:{_WHITE}) ?{_RESIGNS}": Outcome(Ending.RESIGNATION, Colour.BLACK),
    f"(?:{_BLACK}) ?{_RESIGNS}": Outcome(Ending.RESIGNATION, Colour.WHITE),
    _RESIGNS: Outcome(Ending.RESIGNATION),  # The side to move has resigned.
}
_BRACES = r"\{[^{}]*+\}"
_ROUND = r"\([^(){}]*+\)"
for _ in range(12):  # Side lines nest no deeper.
    _ROUND = rf"\((?:[^(){{}}]++|{_BRACES}|{_ROUND})*+\)"
_GRAMMAR = {  # The first that matches counts.
    "newline": r"\n",
    "header": rf"(?<![^\n])(?:(?:{_BLACK}|{_WHITE})(?![ \t]*+:[\s-]*+{_NUMBERED_MOVE})"
    r"|date|result|rules?|event|size)[ \t]*+:[^\n]*+",
    "offsets": r"(?<![^\n])(?=[^\n]*-)[ \t]*+"
    r"(?:-?[0-9]{1,2},-?[0-9]{1,2}(?![0-9]),?[ \t]*+)++(?![^\n])",
    "link": r"(?:https?://)?[\w.-]{1,40}/(?:p/\?g=gm(?:\+|%2b)|#/|#g:)\S*+",
    "result": "|".join(_RESULTS),
    "move": _MOVE,
    "number": rf"\([0-9]{{1,4}}\)(?=\s*+(?:{_MOVE}))|(?:move |第)?[0-9]{{1,4}}+"
    rf"(?:\.? ?(?:\.\.++|…)|[.):手]|(?!x)(?=[\s,;|\"]*+(?:- ?)?(?:{_MOVE}|{_BLACK}|{_WHITE})))",
    "colour": rf"(?:{_BLACK}|{_WHITE}|[bw](?=[ \t:]))(?:[ \t]*+:[\s-]*+|[ \t,.-]*+)"
    rf"(?={_NUMBERED_MOVE})",
    "mark": r"[!?]{1,2}",
    "note": rf"{_BRACES}|(?:#|//)[^\n]*+|swap2?\b",
    "brackets": rf"{_ROUND}|\[[^\[\]]*+\]",
    "gap": r"(?:[^\S\n]|[,;._|/*+=→>①-⑳\"'\u200b\ufeff])|-+|moves ?:",
    "word": r"[^\s,;]++",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _GRAMMAR.items()), re.I)


class Token(NamedTuple):
    """A move, number, note or other piece of a typed game, and its place in the text."""

    kind: str  # This is a key of the grammar, "side_line", or "off_board" for an offset.
    text: str  # This is lower-case ASCII, except in notes, headers and words.
    line: int
    inside: tuple["Token", ...] = ()  # Only a side line has these.
    start: int = 0
    end: int = 0


def tokens(typed: str) -> Iterator[Token]:
    """Yield the tokens of a text, in order."""
    return _tokens(typed, typed.translate(_PLAIN), 0, len(typed), 1)


def colour_of(text: str) -> Colour:
    """Return the colour that a word such as `Black`, `W` or `黑` names."""
    return Colour.BLACK if text[0].lower() in "b黑黒●" else Colour.WHITE


def number_of(text: str) -> int:
    """Return the number in a token such as `12.` or `(12)`."""
    return int(re.sub("[^0-9]", "", text))


def outcome_of(text: str) -> Outcome | None:
    """Return the outcome that a text such as `1-0` or `White resigns` states, if any."""
    matches = (result for form, result in _RESULTS.items() if re.fullmatch(form, text, re.I))
    return next(matches, None)


def _tokens(typed: str, plain: str, start: int, end: int, line: int) -> Iterator[Token]:
    """Yield the tokens between two offsets. `plain` is `typed` with full-width signs as ASCII."""
    for found in _TOKEN.finditer(plain, start, end):
        kind, (start, end) = str(found.lastgroup), found.span()
        if kind == "brackets":
            inside = _tokens(typed, plain, start + 1, end - 1, line)
            parts = tuple(token for token in inside if token.kind != "newline")
            kinds = {token.kind for token in parts}
            if "move" in kinds and "word" not in kinds:
                yield Token("side_line", typed[start:end], line, parts, start, end)
            elif kinds == {"result"}:
                yield parts[0]
            else:
                yield Token("note", typed[start + 1 : end - 1].strip(), line, (), start, end)
        elif kind == "link":
            yield Token(kind, found[0], line, (), start, end)
            moves = re.search(r"(?:gm\+|%2b|#/|#g:)(.*?)(?:[#&]|,[a-z]+:|$)", found[0], re.I)
            assert moves
            yield from _tokens(typed, plain, start + moves.start(1), start + moves.end(1), line)
        elif kind == "note":
            is_braced, marks = found[0][0] == "{", len(found[0]) - len(found[0].lstrip("#/"))
            text = typed[start + 1 : end - 1] if is_braced else typed[start + marks : end]
            yield Token(kind, text.strip(), line, (), start, end)
        elif kind == "move":
            yield Token(kind, re.sub("[-,]", "", found[0].lower()) or "pass", line, (), start, end)
        elif kind != "gap":
            text = typed[start:end] if kind in ("word", "header") else found[0].lower()
            yield Token(kind, text, line, (), start, end)
        line += found[0].count("\n")
