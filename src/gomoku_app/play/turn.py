"""Whose turn it is and what they may do, through Swap2 and after it."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from gomoku_app.game import PASS, Colour, GomokuError, Move, Position
from gomoku_app.play.clock import Times
from gomoku_app.play.problems import PlayProblem
from gomoku_app.play.terms import Opening, Seat, Terms


class Phase(Enum):
    FIRST_THREE = auto()  # The first seat places black, white, black.
    FIRST_CHOICE = auto()  # The second seat takes a colour or places two more.
    TWO_MORE = auto()
    LAST_CHOICE = auto()  # The first seat takes a colour.
    PLAYING = auto()


class Choice(StrEnum):
    BLACK = auto()
    WHITE = auto()
    TWO_MORE = auto()


Step: TypeAlias = Move | Choice

_CHOICES = {Phase.FIRST_CHOICE: tuple(Choice), Phase.LAST_CHOICE: (Choice.BLACK, Choice.WHITE)}
_PLACING_ENDS = {(Phase.FIRST_THREE, 3): Phase.FIRST_CHOICE, (Phase.TWO_MORE, 5): Phase.LAST_CHOICE}


@dataclass(frozen=True, slots=True)
class Turn:
    position: Position
    phase: Phase = Phase.PLAYING
    black: Seat = Seat.FIRST  # Provisional until the phase is PLAYING.
    step: Step | None = None  # What led here.
    times: Times | None = None  # The clocks as the turn began, for undo to put back.

    @classmethod
    def first(cls, terms: Terms) -> "Turn":
        phase = Phase.FIRST_THREE if terms.opening is Opening.SWAP2 else Phase.PLAYING
        seconds = terms.time_control.minutes * 60 if terms.time_control else None
        return cls(terms.start, phase, times=(seconds, seconds) if seconds else None)

    @property
    def seat(self) -> Seat:
        if self.phase is Phase.PLAYING:
            return self.seat_of(self.position.to_move)
        return Seat.FIRST if self.phase in (Phase.FIRST_THREE, Phase.LAST_CHOICE) else Seat.SECOND

    @property
    def choices(self) -> tuple[Choice, ...]:
        return _CHOICES.get(self.phase, ())

    def seat_of(self, colour: Colour) -> Seat:
        return self.black if colour is Colour.BLACK else self.black.other

    def colour_of(self, seat: Seat) -> Colour:
        return Colour.BLACK if seat is self.black else Colour.WHITE

    def take(self, step: Step) -> "Turn":
        return self._choose(step) if isinstance(step, Choice) else self._move(step)

    def _choose(self, choice: Choice) -> "Turn":
        if choice not in self.choices:
            raise GomokuError(PlayProblem.NOTHING_TO_CHOOSE)
        if choice is Choice.TWO_MORE:
            return replace(self, phase=Phase.TWO_MORE, step=choice)
        black = self.seat if choice is Choice.BLACK else self.seat.other
        return replace(self, phase=Phase.PLAYING, black=black, step=choice)

    def _move(self, move: Move) -> "Turn":
        if self.choices:
            raise GomokuError(PlayProblem.CHOOSE_FIRST)
        position = self.position.play(move)
        if move is PASS and self.phase is not Phase.PLAYING:
            raise GomokuError(PlayProblem.NO_PASS_IN_OPENING)
        phase = _PLACING_ENDS.get((self.phase, position.stones.placed), self.phase)
        return replace(self, position=position, phase=phase, step=move)
