"""Whose turn it is and what they may do, in the opening and after it."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from gomoku_app.game import Colour, GomokuError, Move, Point, Position
from gomoku_app.game.errors import Problem
from gomoku_app.game.symmetry import twins
from gomoku_app.language import N_
from gomoku_app.play.clock import Times
from gomoku_app.play.phases import Choice, Phase, Task
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Terms

Step: TypeAlias = Move | Choice  # A point may also be an offer, or the offer that is kept.


class TurnProblem(Problem):
    CHOOSE_FIRST = N_("Make your choice first.")
    NOTHING_TO_CHOOSE = N_("That choice is not open now.")
    NO_PASS_IN_OPENING = N_("Nobody may pass during the opening.")
    NOT_THE_CENTRE = N_("The first stone goes in the centre, on {point}.")
    OUTSIDE_ZONE = N_("This stone must go within the central {side}x{side} square.")
    INSIDE_ZONE = N_("This stone must go outside the central {side}x{side} square.")
    OFFERED = N_("{point} is already offered.")
    SYMMETRIC = N_("{point} gives the same position as {other}, mirrored or turned.")
    NOT_OFFERED = N_("{point} was not offered. Pick a marked point.")


@dataclass(frozen=True, slots=True)
class Turn:
    """One moment of a match: the position, the opening rule's phase, and the step that led here."""

    position: Position
    phase: Phase | None = None  # None once the opening is over.
    black: Seat = Seat.FIRST  # It may change until the opening is over.
    step: Step | None = None  # The step that led here.
    move: Move | None = None  # The same step, if it was a move on the board.
    count: int = 0  # How many fifth stones must be offered, once that is known.
    offers: tuple[Point, ...] = ()  # The fifth stones on offer, until one is kept.
    times: Times | None = None  # The clocks as the turn began, for undo to put back.

    @classmethod
    def first(cls, terms: Terms) -> "Turn":
        """Return the turn with which a match on these terms begins."""
        seconds = terms.time_control.minutes * 60 if terms.time_control else None
        times = (seconds, seconds) if seconds else None
        return cls(terms.start, terms.opening.rule.first, times=times)

    @property
    def seat(self) -> Seat:
        """The seat that must act now."""
        actor = self.phase.actor if self.phase else self.position.to_move
        return actor if isinstance(actor, Seat) else self.seat_of(actor)

    @property
    def task(self) -> Task:
        """What the seat must do now, such as place a stone or choose a side."""
        return self.phase.task if self.phase else Task.PLAY

    @property
    def is_opening(self) -> bool:
        """Whether an opening rule asks for something other than an ordinary move."""
        return self.task is not Task.PLAY

    @property
    def has_colours(self) -> bool:
        """Whether the players have colours yet. Under some rules they get them by a choice."""
        return not (self.phase and isinstance(self.phase.actor, Seat))

    @property
    def choices(self) -> tuple[Choice, ...]:
        """What the seat may choose from now. It is empty unless a choice is due."""
        return tuple(self.phase.choices) if self.phase else ()

    def seat_of(self, colour: Colour) -> Seat:
        return self.black if colour is Colour.BLACK else self.black.other

    def colour_of(self, seat: Seat) -> Colour:
        return Colour.BLACK if seat is self.black else Colour.WHITE

    def take(self, step: Step) -> "Turn":
        """Return the turn after a move or a choice, or raise GomokuError if it is not allowed."""
        if isinstance(step, Choice):
            return self._choose(step)
        if self.choices:
            raise GomokuError(TurnProblem.CHOOSE_FIRST)
        if not self.phase:
            return replace(self, position=self.position.play(step), step=step, move=step)
        if not isinstance(step, Point):
            raise GomokuError(TurnProblem.NO_PASS_IN_OPENING)
        if self.task is Task.OFFER:
            return self._offer(self.phase, step)
        self._check(self.phase, step)
        position = self.position.play(step)
        turn = replace(self, position=position, step=step, move=step, offers=())
        return (
            turn if position.stones.placed < self.phase.until else turn._in_phase(self.phase.then)
        )

    def _in_phase(self, phase: Phase | None) -> "Turn":
        """Return this turn moved on to another phase, or to ordinary play for None."""
        return replace(self, phase=phase, count=(phase and phase.offers) or self.count)

    def _choose(self, choice: Choice) -> "Turn":
        """Return the turn after the choice of a colour, or of a number of fifth stones."""
        if not self.phase or choice not in self.choices:
            raise GomokuError(TurnProblem.NOTHING_TO_CHOOSE)
        black = {Choice.BLACK: self.seat, Choice.WHITE: self.seat.other}.get(choice, self.black)
        turn = replace(self, black=black, step=choice, move=None, count=choice.offers or self.count)
        return turn._in_phase(self.phase.choices[choice])

    def _offer(self, phase: Phase, point: Point) -> "Turn":
        """Return the turn after another fifth stone is offered. It may not mirror an offer."""
        self.position.play(point)
        if point in self.offers:
            raise GomokuError(TurnProblem.OFFERED, point=point)
        if alike := twins(self.position, point).intersection(self.offers):
            raise GomokuError(TurnProblem.SYMMETRIC, point=point, other=min(alike))
        turn = replace(self, step=point, move=None, offers=(*self.offers, point))
        if len(turn.offers) < self.count:
            return turn
        # A single offer leaves White nothing to decide.
        return (
            turn._in_phase(phase.then) if self.count > 1 else turn._in_phase(phase.then).take(point)
        )

    def _check(self, phase: Phase, point: Point) -> None:
        """Raise GomokuError for a point outside the phase's zone, or kept but not offered."""
        rules, zone = self.position.rules, phase.zone
        if phase.task is Task.KEEP and point not in self.offers:
            raise GomokuError(TurnProblem.NOT_OFFERED, point=point)
        if zone and not zone.allows(point, rules):
            if zone.side == 1:
                raise GomokuError(TurnProblem.NOT_THE_CENTRE, point=rules.centre)
            problem = TurnProblem.INSIDE_ZONE if zone.outside else TurnProblem.OUTSIDE_ZONE
            raise GomokuError(problem, side=zone.side)
