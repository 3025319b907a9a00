"""An opening rule's steps in a game record, which holds only the stones that stayed.

They are the values of the root property OPENING: the rule, and then each step as `saved` spells it.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from gomoku_app.game import GomokuError, Point, Record
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice
from gomoku_app.play.saved import parse_step
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.play.turn import Turn

PROPERTY = "OPENING"


class RecordedOpening(NamedTuple):
    """The opening rule of a recorded game, and the turns that were played under it."""

    opening: Opening = Opening.FREE
    turns: Sequence[Turn] = ()

    @property
    def length(self) -> int:
        """The number of stones that were placed under the rule."""
        ruled = [turn for before, turn in pairwise(self.turns) if before.is_opening]
        return ruled[-1].position.stones.placed if ruled else 0

    @property
    def offers(self) -> tuple[Point, ...]:
        """The fifth stones from which White kept one."""
        return max((turn.offers for turn in self.turns), key=len, default=())

    @property
    def swaps(self) -> frozenset[int]:
        """The numbers of stones after which a player could swap, so that the game should be even.

        It is empty if several fifth stones were offered, since those shift the balance.
        """
        if any(turn.count > 1 for turn in self.turns):
            return frozenset()
        swaps = [t.position.stones.placed for t in self.turns if Choice.BLACK in t.choices]
        return frozenset(stones for stones in swaps if stones >= min(3, self.length))


def note_opening(record: Record, state: MatchState) -> None:
    """Write the match's opening rule and its steps into the record, if it has such a rule."""
    if steps := [str(turn.step) for before, turn in pairwise(state.turns) if before.phase]:
        record.root.properties[PROPERTY] = [str(state.terms.opening), *steps]


def opening_of(record: Record) -> RecordedOpening:
    """Return the opening rule and steps that a record holds.

    The opening counts as free if the record names none, or if its moves have been edited since.
    """
    name, *steps = record.root.properties.get(PROPERTY) or [Opening.FREE]
    with suppress(GomokuError, ValueError):
        terms = Terms(record.start, (Player(), Player()), Opening(name))
        state = MatchState.begin(terms, (parse_step(step, record.rules) for step in steps))
        if steps and record.moves()[: len(state.moves)] == state.moves:
            return RecordedOpening(terms.opening, state.turns)
    return RecordedOpening()
