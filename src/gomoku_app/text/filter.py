"""The filter that picks games by words, in the library and in the explorer."""

import re
from functools import cached_property

from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.notation import narrow
from gomoku_app.language import _
from gomoku_app.library.entries import Entry, without_rating
from gomoku_app.library.library import Library
from gomoku_app.library.listing import Condition
from gomoku_app.text.library import COLUMNS

_SIDES = ("black", "white")
_LONGEST_NAME = 8  # No name is taken to have more words than this.
_MOST_WORDS = 30  # SQLite limits the size of a query, and no real filter comes near this.
_YEARS = re.compile(r"([0-9]{4})?(?:-|–|\.\.)([0-9]{4})?")
_BLANK = Entry(0, "", "", "", 15, 15, 5, "", 0, None, None, None, "", 0)


def about_filter() -> str:
    """Return the help text that says what a filter can hold."""
    return _(
        "Give any of: a name; black:name or white:name; an event, or event:name; a rule; years,"
        " such as 2019-2024; an opening, such as D4."
    )


class GameFilter:
    """Turns typed words into SQL conditions. Make a new one when the library has changed.

    Words are matched against the texts that the list shows, which are translated. Games share
    those, so each different text is read once, and the condition names the ones that fit.
    """

    def __init__(self, library: Library) -> None:
        self._library = library

    def condition(self, text: str) -> Condition:
        """Return the condition that a game fits every word of a filter.

        A word is text in any column, `column:text`, a span of years, or an opening. Words that are
        a player's whole name find that player alone, so `Ann` finds Anna only if there is no Ann.
        An event's whole name after `event:` does the same.
        """
        words, conditions = _folded(text).replace(": ", ":").split()[:_MOST_WORDS], []
        while words:
            column, words[0] = _split_column(words[0])
            length = _length_of_name(words, self._names.get(column, set()))
            word, words = " ".join(words[: length or 1]), words[length or 1 :]
            conditions.append(self._for_word(word, bool(length), column))
        return Condition.joined("AND", conditions)

    @cached_property
    def texts(self) -> dict[str, list[tuple[str, tuple[object, ...]]]]:
        """Each column's different texts, folded, each with the fields' values that give it."""
        return {
            name: [
                (
                    _folded(
                        column.text(_BLANK._replace(**dict(zip(column.fields, row, strict=True))))
                    ),
                    row,
                )
                for row in self._library.read(
                    f"SELECT DISTINCT {', '.join(column.fields)} FROM games"
                )
            ]
            for name, column in COLUMNS.items()
        }

    @cached_property
    def _names(self) -> dict[str | None, set[str]]:
        """The whole names that words may make, by the column that is named before them."""
        players = {without_rating(text) for side in _SIDES for text, _row in self.texts[side]}
        events = {text for text, _row in self.texts["event"]}
        return {None: players, "black": players, "white": players, "event": events}

    def _for_word(self, word: str, is_name: bool, column: str | None) -> Condition:
        """Return the condition for one word, or for a whole name."""

        def is_in(name: str, text: str) -> bool:
            """Tell whether a text of one column has the word, or is the name."""
            if not is_name:
                return word in text
            if name in _SIDES:
                return without_rating(text) == word
            return text == word if name == column else f" {word} " in f" {text} "

        def in_column(name: str) -> Condition:
            rows = [row for text, row in self.texts[name] if is_in(name, text)]
            if len(rows) == len(self.texts[name]):
                return Condition()
            return Condition.one_of(COLUMNS[name].fields, rows)

        if column:
            return in_column(column)
        if (years := _YEARS.fullmatch(word)) and any(years.groups()):
            span = tuple(sorted((years[1] or "0000", years[2] or "9999")))
            is_year = "date GLOB '[0-9][0-9][0-9][0-9]*'"
            return Condition(f"substr(date, 1, 4) BETWEEN ? AND ? AND {is_year}", span)
        if word.upper() in NAMED_OPENINGS:
            return Condition("opening = ?", (word.upper(),))
        openings = [
            [code]
            for code, opening in NAMED_OPENINGS.items()
            if word in (opening.name.casefold(), _(opening.name).casefold())
        ]
        return Condition.joined(
            "OR", [Condition.one_of(["opening"], openings), *map(in_column, COLUMNS)]
        )


def _split_column(word: str) -> tuple[str | None, str]:
    """Split `black:ann` into the column and the text. A plain word has no column."""
    heading, _colon, rest = word.partition(":")
    for name, column in COLUMNS.items():
        if rest and heading in (name, _(column.heading).casefold()):
            return name, rest
    return None, word


def _length_of_name(words: list[str], names: set[str]) -> int:
    """Return how many of the first words make the longest whole name, or 0 if none do."""
    lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
    return next((length for length in lengths if " ".join(words[:length]) in names), 0)


def _folded(text: str) -> str:
    """Return text in the form for comparing: in lower case, with single spaces and no quotes."""
    return " ".join(narrow(text).casefold().replace('"', "").split())
