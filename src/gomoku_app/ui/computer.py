"""Runs the computer's turn in a worker thread."""

from dataclasses import dataclass
from functools import partial
from threading import Event

from textual.message import Message
from textual.widget import Widget

from gomoku_app.ai import Decision
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Seat
from gomoku_app.ui.sitting import Sitting


@dataclass
class Answered(Message):
    """It can arrive after an undo or a new game: `turn_id` tells."""

    turn_id: int
    seat: Seat
    decision: Decision


class Computer:
    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._turn_id: int | None = None
        self._stop = Event()

    def follow(self, sitting: Sitting, state: MatchState) -> None:
        """Think about this turn if it is a bot's, and about no earlier one."""
        if state.turn_id == self._turn_id:
            return
        self.stop()
        self._turn_id, self._stop = state.turn_id, Event()
        if state.to_act in sitting.bots:
            work = partial(self._think, sitting, state, self._stop)
            # After the refresh, so that the player's own stone is on screen first.
            self._owner.call_after_refresh(self._owner.run_worker, work, "computer", thread=True)

    def stop(self) -> None:
        self._stop.set()
        self._turn_id = None

    def _think(self, sitting: Sitting, state: MatchState, stop: Event) -> None:
        seat = state.turn.seat
        decision = sitting.bots[seat].decide(state.position, sitting.limits, stop)
        self._owner.post_message(Answered(state.turn_id, seat, decision))
