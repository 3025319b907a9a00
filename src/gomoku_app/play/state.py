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
    """A draw offer or a request for a take-back, which waits for the other seat's answer."""

    seat: Seat
    request: Request  # A draw or an undo.


@dataclass(frozen=True, slots=True)
class MatchState:
    terms: Terms
    turns: tuple[Turn, ...]  # Every turn from the start to now.
    clock: Clock | None = None
    ended: Outcome | None = None  # An ending that the board does not show.
    offer: Offer | None = None
    undone: tuple[tuple[Turn, ...], ...] = ()  # What each undo took back, the latest last.
    aids: frozenset[Request] = frozenset()  # The help that was used: undo, hints or both.
    turn_id: int = 0  # It changes with each turn, so that a late move can be refused.
    is_off_strength: bool = False  # Whether a level played above or below its measured strength.
    # Every saved copy of a game has the same token, so that its result is counted once.
    token: str = field(default_factory=lambda: os.urandom(8).hex(), compare=False)

    @classmethod
    def begin(cls, terms: Terms, steps: Iterable[Step] = ()) -> "MatchState":
        """Return a new match after these steps, or raise GomokuError if one is illegal."""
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
        """How the game ended, on the board or off it, or None while it goes on."""
        return self.ended or self.position.outcome

    @property
    def to_act(self) -> Seat | None:
        """The seat whose turn it is, or None once the game is over."""
        return None if self.outcome else self.turn.seat

    @property
    def have_both_moved(self) -> bool:
        """Whether each player has placed a stone or made a choice."""
        return len({turn.seat for turn in self.turns[:-1]}) == len(Seat)

    @property
    def given_steps(self) -> int:
        """How many steps it took to lay the named opening, with any swaps that were passed up."""
        stones = len(self.terms.given)
        return sum(turn.position.stones.placed < stones for turn in self.turns) if stones else 0

    @property
    def moves(self) -> list[Move]:
        """The stones and passes so far, without the choices and offers of an opening rule."""
        return [turn.move for turn in self.turns if turn.move is not None]

    @property
    def winner(self) -> Player | None:
        """The player who has won, or None for a draw or an unfinished game."""
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.terms.players[self.turn.seat_of(self.outcome.winner)]
