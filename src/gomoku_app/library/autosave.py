"""Keeps a match in the library, move by move."""

from collections.abc import Callable

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.entries import Row, Slot, row_for
from gomoku_app.library.library import Library
from gomoku_app.play import saved
from gomoku_app.play.match import Match
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState


class Autosave:
    """Each saving holds the whole game, so one that works makes up for those that failed."""

    def __init__(
        self,
        match: Match,
        library: Library,
        date: str,
        report: Callable[[GomokuError], None],
        slot: Slot | None = None,
    ) -> None:
        self.slot = slot
        self._match, self._library, self._date, self._report = match, library, date, report
        self._failing = False
        match.subscribe(lambda _: self.save())

    def save(self) -> None:
        state = self._match.state
        try:
            if state.moves:
                row = row_of(state, self._date, self._match.now())
                self.slot = self._library.save(row, self.slot)
            elif self.slot:
                self._library.delete(*self.slot)
                self.slot = None
        except GomokuError as trouble:
            if not self._failing:
                self._report(trouble)
            self._failing = True
        else:
            self._failing = False


def record_of(state: MatchState, date: str = "") -> Record:
    record = Record.of_moves(state.terms.start, state.moves)
    players = (state.terms.players[state.turn.seat_of(colour)] for colour in Colour)
    record.black, record.white = (player.bot or player.name for player in players)
    record.date, record.result = date, state.outcome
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
