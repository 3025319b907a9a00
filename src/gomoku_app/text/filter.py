"""Picking games by words, in the library and in the explorer."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.notation import narrow
from gomoku_app.language import _
from gomoku_app.library.entries import Entry
from gomoku_app.text.library import COLUMNS

_YEARS = re.compile(r"([0-9]{4})?(?:-|–|\.\.)([0-9]{4})?")
# What each column's text depends on. Games share these, so few texts have to be made.
_FACTS = {
    "date": attrgetter("date"),
    "black": attrgetter("black", "bot", "you"),
    "white": attrgetter("white", "bot", "you"),
    "result": attrgetter("winner", "unfinished", "you"),
    "moves": attrgetter("moves"),
    "game": attrgetter("width", "height", "connect", "rule"),
}


def about_filter() -> str:
    return _(
        "Give any of: a name; black:name or white:name; a rule; years, such as 2019-2024; an"
        " opening, such as D4."
    )


def matching(entries: Sequence[Entry], text: str) -> list[Entry]:
    """Those that every word fits: as text in a column, `black:name`, years, or an opening."""
    found = list(entries)
    for word in narrow(text).casefold().split():
        found = list(filter(_test_for(word), found))
    return found


def _test_for(word: str) -> Callable[[Entry], bool]:
    if (years := _YEARS.fullmatch(word)) and any(years.groups()):
        first, last = sorted((years[1] or "0000", years[2] or "9999"))
        return lambda entry: entry.date[:4].isdigit() and first <= entry.date[:4] <= last
    if word.upper() in NAMED_OPENINGS:
        return lambda entry: entry.opening == word.upper()
    heading, _colon, rest = word.partition(":")
    for name, column in COLUMNS.items():
        if rest and heading in (name, _(column.heading).casefold()):
            return partial(_is_in, rest, name, {})
    tests = [partial(_is_in, word, name, {}) for name in COLUMNS]
    openings = {
        code
        for code, opening in NAMED_OPENINGS.items()
        if word in (opening.name.casefold(), _(opening.name).casefold())
    }
    return lambda entry: entry.opening in openings or any(test(entry) for test in tests)


def _is_in(word: str, column: str, known: dict[object, bool], entry: Entry) -> bool:
    if (facts := _FACTS[column](entry)) not in known:
        known[facts] = word in narrow(COLUMNS[column].text(entry)).casefold()
    return known[facts]
