"""A game that is being played or edited, as the library sees it."""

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
    slot: Slot | None = None  # Where the library has it, once it has been saved.


def record_of(state: MatchState, date: str = "") -> Record:
    record = Record.of_moves(state.terms.start, state.moves)
    players = (state.terms.players[state.turn.seat_of(colour)] for colour in Colour)
    record.black, record.white = (player.bot or player.name for player in players)
    record.date, record.result = date, state.outcome
    note_opening(record, state)
    return record


def row_of(state: MatchState, date: str, now: float) -> Row:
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
    """That of `entry`, or else the latest, with its date and its place."""
    if not (entry := entry or library.last_unfinished()):
        raise library.trouble or GomokuError(saved.SavedProblem.NOTHING_TO_CONTINUE)
    match, slot = library.match(entry.id)
    return saved.load(match or ""), entry.date, slot


def record_to_study(entry: Entry, library: "Library") -> tuple[Record, Slot | None]:
    """Notes on a game that was played here are kept beside it, so its result stands."""
    record, slot = library.record(entry.id)
    return record, None if library.match(entry.id)[0] else slot
