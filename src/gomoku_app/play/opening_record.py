"""An opening rule's steps in a game record, which holds only the stones that stayed.

They are the values of the root property OPENING: the rule, and then each step as `saved` spells it.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from gomoku_app.game import GomokuError, Record
from gomoku_app.play.openings import Choice, Opening
from gomoku_app.play.saved import parse_step
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.play.turn import Turn

PROPERTY = "OPENING"


class RecordedOpening(NamedTuple):
    opening: Opening = Opening.FREE
    turns: Sequence[Turn] = ()

    @property
    def length(self) -> int:
        """The stones that were placed under the rule."""
        return self.turns[-1].position.stones.placed if self.turns else 0

    @property
    def swaps(self) -> frozenset[int]:
        """After so many stones, a player could choose a colour."""
        return frozenset(t.position.stones.placed for t in self.turns if Choice.BLACK in t.choices)


def note_opening(record: Record, state: MatchState) -> None:
    if steps := [str(turn.step) for before, turn in pairwise(state.turns) if before.phase]:
        record.root.properties[PROPERTY] = [str(state.terms.opening), *steps]


def opening_of(record: Record) -> RecordedOpening:
    """A free one if the record names none, or has been edited so that its moves are others."""
    name, *steps = record.root.properties.get(PROPERTY) or [Opening.FREE]
    with suppress(GomokuError, ValueError):
        terms = Terms(record.start, (Player(), Player()), Opening(name))
        state = MatchState.begin(terms, (parse_step(step, record.rules) for step in steps))
        if steps and record.moves()[: len(state.moves)] == state.moves:
            return RecordedOpening(terms.opening, state.turns)
    return RecordedOpening()
