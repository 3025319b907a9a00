"""Everything that a screen needs to know about a match."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from gomoku_app.game import Move, Outcome, Position, Rules
from gomoku_app.play.clock import Clock
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Player, Terms
from gomoku_app.play.turn import Step, Turn


class Request(StrEnum):
    """What a seat may ask for at any time, its turn or not."""

    UNDO = auto()
    REDO = auto()
    RESIGN = auto()
    DRAW = auto()
    ACCEPT = auto()
    DECLINE = auto()
    HINT = auto()  # It only notes that the player had help.
    OFF_STRENGTH = auto()  # It only notes that a level was given more or less thought than usual.


Action: TypeAlias = Step | Request


class Offer(NamedTuple):
    seat: Seat
    request: Request  # A draw or an undo.


@dataclass(frozen=True, slots=True)
class MatchState:
    terms: Terms
    turns: tuple[Turn, ...]  # From the start to now.
    clock: Clock | None = None
    ended: Outcome | None = None  # An ending that the board does not show.
    offer: Offer | None = None
    undone: tuple[tuple[Turn, ...], ...] = ()  # What each undo took back, the latest last.
    aids: frozenset[Request] = frozenset()  # Whether undo or hints were used.
    turn_id: int = 0
    is_off_strength: bool = False  # Whether a level played above or below its measured strength.
    # Every saved copy of a game has the same token, so that its result is counted once.
    token: str = field(default_factory=lambda: os.urandom(8).hex(), compare=False)

    @classmethod
    def begin(cls, terms: Terms, steps: Iterable[Step] = ()) -> "MatchState":
        turns = [Turn.first(terms)]
        for step in steps:
            turns.append(turns[-1].take(step))
        times = turns[0].times
        return cls(terms, tuple(turns), Clock(times) if times else None)

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def position(self) -> Position:
        return self.turn.position

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def outcome(self) -> Outcome | None:
        return self.ended or self.position.outcome

    @property
    def to_act(self) -> Seat | None:
        return None if self.outcome else self.turn.seat

    @property
    def have_both_moved(self) -> bool:
        """Whether each player has placed a stone or made a choice."""
        return len({turn.seat for turn in self.turns[:-1]}) == len(Seat)

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.turns if turn.move is not None]

    @property
    def winner(self) -> Player | None:
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.terms.players[self.turn.seat_of(self.outcome.winner)]
