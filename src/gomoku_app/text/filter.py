"""The filter that picks games by words, in the library and in the explorer."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.notation import narrow
from gomoku_app.language import _
from gomoku_app.library.entries import Entry, without_rating
from gomoku_app.text.library import COLUMNS

_SIDES = ("black", "white")
_LONGEST_NAME = 8  # No name is taken to have more words than this.
_YEARS = re.compile(r"([0-9]{4})?(?:-|–|\.\.)([0-9]{4})?")
# Each column's text depends only on these fields. Games share them, so few texts are made.
_FACTS = {
    "date": attrgetter("date"),
    "black": attrgetter("black", "bot", "you"),
    "white": attrgetter("white", "bot", "you"),
    "result": attrgetter("winner", "unfinished", "you"),
    "moves": attrgetter("moves"),
    "game": attrgetter("width", "height", "connect", "rule"),
}


def about_filter() -> str:
    """Return the help text that says what a filter can hold."""
    return _(
        "Give any of: a name; black:name or white:name; a rule; years, such as 2019-2024; an"
        " opening, such as D4."
    )


def matching(entries: Sequence[Entry], text: str) -> list[Entry]:
    """Return the games that fit every word of a filter.

    A word is text in any column, `column:text`, a span of years, or an opening. Words that are a
    player's whole name find that player alone, so `Ann` finds Anna only if there is no Ann.
    """
    found, words = list(entries), _folded(text).replace(": ", ":").split()
    if not words:
        return found
    columns = {name: _Texts(name) for name in COLUMNS}
    players = set(map(without_rating, {columns[side][entry] for entry in found for side in _SIDES}))
    while words:
        column, words[0] = _split_column(words[0])
        length = _length_of_name(words, players) if column in (None, *_SIDES) else 0
        word, words = " ".join(words[: length or 1]), words[length or 1 :]
        found = list(filter(_test_for(word, bool(length), column, columns), found))
    return found


class _Texts:
    """Gives the text that one column shows for a game, folded for comparison."""

    def __init__(self, column: str) -> None:
        self._facts, self._text = _FACTS[column], COLUMNS[column].text
        self._known: dict[object, str] = {}

    def __getitem__(self, entry: Entry) -> str:
        if (facts := self._facts(entry)) not in self._known:
            self._known[facts] = _folded(self._text(entry))
        return self._known[facts]


def _test_for(
    word: str, is_name: bool, column: str | None, columns: dict[str, _Texts]
) -> Callable[[Entry], bool]:
    """Return the test of a game for one word, or for a player's whole name."""

    def is_in(name: str, entry: Entry) -> bool:
        """Tell whether a game's text in one column has the word, or is the name."""
        text = columns[name][entry]
        if not is_name:
            return word in text
        return without_rating(text) == word if name in _SIDES else f" {word} " in f" {text} "

    if column:
        return partial(is_in, column)
    if (years := _YEARS.fullmatch(word)) and any(years.groups()):
        first, last = sorted((years[1] or "0000", years[2] or "9999"))
        return lambda entry: entry.date[:4].isdigit() and first <= entry.date[:4] <= last
    if word.upper() in NAMED_OPENINGS:
        return lambda entry: entry.opening == word.upper()
    openings = {
        code
        for code, opening in NAMED_OPENINGS.items()
        if word in (opening.name.casefold(), _(opening.name).casefold())
    }
    return lambda entry: entry.opening in openings or any(is_in(name, entry) for name in columns)


def _split_column(word: str) -> tuple[str | None, str]:
    """Split `black:ann` into the column and the text. A plain word has no column."""
    heading, _colon, rest = word.partition(":")
    for name, column in COLUMNS.items():
        if rest and heading in (name, _(column.heading).casefold()):
            return name, rest
    return None, word


def _length_of_name(words: list[str], players: set[str]) -> int:
    """Return how many of the first words make the longest whole name, or 0 if none do."""
    lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
    return next((length for length in lengths if " ".join(words[:length]) in players), 0)


def _folded(text: str) -> str:
    """Return text in the form for comparing: in lower case, with single spaces and no quotes."""
    return " ".join(narrow(text).casefold().replace('"', "").split())
