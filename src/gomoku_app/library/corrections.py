"""Corrects a stored game's names, date, event, round or result."""

import re
from enum import StrEnum, auto

from gomoku_app.game import Colour, Ending, GomokuError, Outcome, Record
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.entries import Entry, row_for
from gomoku_app.library.library import Library
from gomoku_app.records.wording import iso_date

_COLUMNS = ("date", "black", "white", "event", "round", "winner", "sgf")


class Fact(StrEnum):
    """What can be corrected. Each value is the name of a field of `Entry`."""

    BLACK = auto()
    WHITE = auto()
    DATE = auto()
    EVENT = auto()
    ROUND = auto()
    WINNER = auto()


class CorrectionProblem(Problem):
    BAD_DATE = N_('"{text}" is not a date, such as 2024-04-25, 2024-04 or 2024.')
    UNFINISHED = N_("A game can be corrected once it is over.")


def facts_to_correct(library: Library, entry: Entry) -> list[Fact]:
    """Return what may be corrected in a game, or raise GomokuError if it is still being played.

    A result stands if the stones show it or the game was played here, and so does a bot's name.
    """
    if entry.unfinished:
        raise GomokuError(CorrectionProblem.UNFINISHED)
    fixed: set[str] = {colour for colour in Colour if entry.bot and colour != entry.you}
    if library.match(entry.id)[0] or library.record(entry.id)[0].final_position().outcome:
        fixed.add(Fact.WINNER)
    return [fact for fact in Fact if fact not in fixed]


def checked_date(text: str) -> str:
    """Return a typed date in the form that the library keeps, or raise GomokuError."""
    if not re.fullmatch(
        r"([0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?)?", date := iso_date(text)
    ):
        raise GomokuError(CorrectionProblem.BAD_DATE, text=text)
    return date


def correct(library: Library, game_id: int, fact: Fact, text: str) -> None:
    """Change one fact of a game, which keeps its place in the list. An empty text removes it.

    The text of a winner is a colour or "draw".
    """
    with library.writing() as database:
        record = library.record(game_id)[0]
        _change(record, fact, text)
        row, changes = row_for(record), ", ".join(f"{column} = ?" for column in _COLUMNS)
        query = f"UPDATE games SET {changes}, revision = revision + 1 WHERE id = ?"
        database.execute(query, (*map(row.get, _COLUMNS), game_id))


def _change(record: Record, fact: Fact, text: str) -> None:
    properties = record.root.properties
    match fact:
        case Fact.BLACK | Fact.WHITE:
            setattr(record, fact, text)
        case Fact.DATE:
            record.date = checked_date(text)
        case Fact.EVENT | Fact.ROUND:
            properties.pop(key := "EV" if fact is Fact.EVENT else "RO", None)
            properties |= {key: [text]} if text else {}
        case Fact.WINNER:
            winner = Colour(text) if text in tuple(Colour) else None
            record.result = Outcome(Ending.STATED, winner) if text else None
            properties.pop("RE", None)
            properties.pop("END", None)
