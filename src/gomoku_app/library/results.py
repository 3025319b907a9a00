"""The rule for which games are rated, and the table that keeps their results.

A result stands even if its game is deleted, or taken back and played on.
"""

import json
from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from gomoku_app.ai.levels import BY_ID
from gomoku_app.game import GomokuError, Position
from gomoku_app.game.position import score_for
from gomoku_app.language import N_
from gomoku_app.play import saved
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState, Request
from gomoku_app.play.terms import Terms

if TYPE_CHECKING:  # The game screen asks this module before anything opens the library.
    from sqlite3 import Connection

_SMALLEST_RATED_BOARD = 13


class Unrated(Enum):
    """A reason why a game does not count for the rating. Each value is the sentence shown."""

    OPPONENT = N_("Not rated: only games against the levels are.")
    BOARD = N_("Not rated: that takes five in a row on 13x13 or more.")
    START = N_("Not rated: it did not start from an empty board.")
    STRENGTH = N_("Not rated: the level is not at its measured strength.")
    HELP = N_("Not rated: a hint, the threats or the guard helped you.")
    UNDO = N_("Not rated: you took a move back.")


class Result(NamedTuple):
    """The result of a rated game."""

    key: str  # The same for every copy of the game, in any library.
    date: str
    bot: str
    score: float
    first_move: int  # 1 if the player had it, -1 if the bot did, and 0 under an opening rule.


def why_unrated(state: MatchState) -> Unrated | None:
    """Return why a game, finished or not, does not count for the rating, or None if it counts."""
    terms, rules = state.terms, state.rules
    bots = [player.bot for player in terms.players if player.bot]
    reasons = {
        Unrated.OPPONENT: len(bots) != 1 or bots[0] not in BY_ID,
        Unrated.BOARD: rules.connect != 5 or min(rules.width, rules.height) < _SMALLEST_RATED_BOARD,
        Unrated.START: terms.is_practice or terms.start != Position.empty(rules),
        Unrated.STRENGTH: state.is_off_strength,
        Unrated.HELP: Request.HINT in state.aids,
        Unrated.UNDO: Request.UNDO in state.aids,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def first_move_in(terms: Terms) -> int:
    """Return 1 if the person moves first, -1 if the bot does, and 0 under an opening rule."""
    return (-1 if terms.players[0].bot else 1) * (terms.opening is Opening.FREE)


def record_result(database: "Connection", row: Mapping[str, Any]) -> None:
    """Add the result of a row of `games`, if it is a finished, rated game that has none yet."""
    if not (row.get("winner") and row.get("bot") and row.get("match")):
        return
    try:
        state = saved.load(row["match"])
    except GomokuError:
        return  # A damaged game is kept for its record, but proves no result.
    if why_unrated(state) or not state.outcome:
        return
    [seat] = (seat for seat in Seat if not state.terms.players[seat].bot)
    colour = state.turn.colour_of(seat)
    first_move = first_move_in(state.terms)
    # Files that version 0.2 exported have no token, and get the key that its results were given.
    key = json.loads(row["match"]).get("token") or _key_by_time(row)
    score = score_for(colour, state.outcome)
    values = key, row["saved_at"], row["date"], row["bot"], score, first_move
    database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", values)


def copy_old_results(database: "Connection") -> None:
    """Fill `results` from the table of schema 3, which the migration has named `old_results`."""
    rows = database.execute(
        "SELECT saved_at, date, bot, score, first_move, moves FROM old_results"
    ).fetchall()
    for saved_at, date, bot, score, first_move, moves in rows:
        if bot in BY_ID:
            key = _key_by_time({"saved_at": saved_at, "bot": bot, "moves": moves})
            values = key, saved_at, date, bot, score, first_move
            database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", values)


def _key_by_time(row: Mapping[str, Any]) -> str:
    return f"{float(row['saved_at'])!r} {row['bot']} {row['moves']}"
