"""The referee. It does nothing by itself: its owner submits actions and lets it see the time."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace

from gomoku_app.game import Ending, GomokuError
from gomoku_app.play.actions import PlayProblem, act, lose
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request

Listener = Callable[[MatchState], None]

# Shared by all matches, so that an answer meant for one can never be taken by the next.
_turn_ids = itertools.count(1)


class Match:
    """Holds a game's state, applies actions to it, and tells listeners of each change."""

    def __init__(self, state: MatchState, now: Callable[[], float] = time.monotonic) -> None:
        """Start with the clocks stopped. They run once `resume` is called."""
        self.state = replace(state, turn_id=next(_turn_ids))
        self.now = now
        self._paused = True
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` with each new state, until the returned function is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def submit(self, seat: Seat, action: Action, turn_id: int) -> None:
        """Apply a seat's action, or raise GomokuError if it is refused.

        A move or a choice counts only in the turn that it was meant for.
        """
        self.check_time()
        if turn_id != self.state.turn_id and not isinstance(action, Request):
            raise GomokuError(PlayProblem.TOO_LATE)
        self._publish(act(self.state, seat, action, self.now()))

    def forfeit(self, seat: Seat) -> None:
        """End the game as a loss for this seat, unless it is over already."""
        if not self.state.outcome:
            self._publish(lose(self.state, seat, Ending.FORFEIT))

    def check_time(self) -> None:
        """End the game if the player to act has run out of time."""
        clock, seat = self.state.clock, self.state.to_act
        if clock and seat is not None and not clock.left(seat, self.now()):
            self._publish(lose(self.state, seat, Ending.TIME))

    def pause(self) -> None:
        """Stop the clocks."""
        self._paused = True
        self._publish(self.state)

    def resume(self) -> None:
        """Let the clock of the player to act run."""
        self._paused = False
        self._publish(self.state)

    def _publish(self, state: MatchState) -> None:
        """Make this the current state, run the right clock, and tell listeners of any change."""
        if state.turns is not self.state.turns or state.ended != self.state.ended:
            state = replace(state, turn_id=next(_turn_ids))
        if state.clock:
            # As over the board, nobody is timed until the first stone is down.
            waiting = self._paused or len(state.turns) == 1
            clock = state.clock.run(None if waiting else state.to_act, self.now())
            state = state if clock is state.clock else replace(state, clock=clock)
        if state is not self.state:
            self.state = state
            for listener in tuple(self._listeners):
                listener(state)
