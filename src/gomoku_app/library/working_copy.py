"""Converts between the library's rows and the games that are being played or edited."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.entries import Entry, Row, Slot, row_for
from gomoku_app.play import saved
from gomoku_app.play.opening_record import note_opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState

if TYPE_CHECKING:
    from gomoku_app.library.library import Library


@dataclass(eq=False)
class WorkingCopy:
    """A game that is open in the app. It remembers where the library has that game."""

    slot: Slot | None = None  # This is None until the game has been saved.


def record_of(state: MatchState, date: str = "") -> Record:
    """Return a match as a game record, with its players, result and opening steps."""
    record = Record.of_moves(state.terms.start, state.moves)
    players = (state.terms.players[state.turn.seat_of(colour)] for colour in Colour)
    record.black, record.white = (player.bot or player.name for player in players)
    record.date, record.result = date, state.outcome
    note_opening(record, state)
    return record


def row_of(state: MatchState, date: str, now: float) -> Row:
    """Return the columns that the library stores for a match, with its clocks read at `now`."""
    players = state.terms.players
    people = [seat for seat in Seat if not players[seat].bot]
    you = people[0] if len(people) == 1 else None
    return row_for(
        record_of(state, date),
        match=saved.dump(state, now),
        bot=None if you is None else players[you.other].bot,
        you=None if you is None else state.turn.colour_of(you),
        aids=" ".join(sorted(state.aids)),
    )


def unfinished_game(library: "Library", entry: Entry | None) -> tuple[MatchState, str, Slot]:
    """Return the state, date and slot of the game to continue: `entry`, or else the latest."""
    if not (entry := entry or library.last_unfinished()):
        raise library.trouble or GomokuError(saved.SavedProblem.NOTHING_TO_CONTINUE)
    match, slot = library.match(entry.id)
    return saved.load(match or ""), entry.date, slot


def record_to_study(entry: Entry, library: "Library") -> tuple[Record, Slot | None]:
    """Return a game's record for the analysis board, and the slot in which to save edits.

    A game that was played here gets no slot, so notes on it become a second entry and its result
    stands.
    """
    record, slot = library.record(entry.id)
    return record, None if library.match(entry.id)[0] else slot
