"""Whose turn it is and what they may do, in the opening and after it."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from gomoku_app.game import PASS, Colour, GomokuError, Move, Position
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.play.clock import Times
from gomoku_app.play.openings import Choice, Phase
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Terms

Step: TypeAlias = Move | Choice


class TurnProblem(Problem):
    CHOOSE_FIRST = N_("Make your choice first.")
    NOTHING_TO_CHOOSE = N_("That choice is not open now.")
    NO_PASS_IN_OPENING = N_("Nobody may pass during the opening.")


@dataclass(frozen=True, slots=True)
class Turn:
    position: Position
    phase: Phase | None = None  # None once the opening is over.
    black: Seat = Seat.FIRST  # Provisional until then.
    step: Step | None = None  # What led here.
    times: Times | None = None  # The clocks as the turn began, for undo to put back.

    @classmethod
    def first(cls, terms: Terms) -> "Turn":
        seconds = terms.time_control.minutes * 60 if terms.time_control else None
        times = (seconds, seconds) if seconds else None
        return cls(terms.start, terms.opening.rule.first, times=times)

    @property
    def seat(self) -> Seat:
        return self.phase.seat if self.phase else self.seat_of(self.position.to_move)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(self.phase.choices) if self.phase else ()

    def seat_of(self, colour: Colour) -> Seat:
        return self.black if colour is Colour.BLACK else self.black.other

    def colour_of(self, seat: Seat) -> Colour:
        return Colour.BLACK if seat is self.black else Colour.WHITE

    def take(self, step: Step) -> "Turn":
        return self._choose(step) if isinstance(step, Choice) else self._move(step)

    def _choose(self, choice: Choice) -> "Turn":
        if not self.phase or choice not in self.choices:
            raise GomokuError(TurnProblem.NOTHING_TO_CHOOSE)
        black = {Choice.BLACK: self.seat, Choice.WHITE: self.seat.other}.get(choice, self.black)
        return replace(self, phase=self.phase.choices[choice], black=black, step=choice)

    def _move(self, move: Move) -> "Turn":
        if self.choices:
            raise GomokuError(TurnProblem.CHOOSE_FIRST)
        position, phase = self.position.play(move), self.phase
        if phase and move is PASS:
            raise GomokuError(TurnProblem.NO_PASS_IN_OPENING)
        if phase and position.stones.placed == phase.until:
            phase = phase.then
        return replace(self, position=position, phase=phase, step=move)
