"""The parts that opening rules are made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gomoku_app.game import Colour, Point, Rules
from gomoku_app.play.seat import Seat


class Choice(StrEnum):
    """What a player may decide in an opening. Saved games hold these values."""

    BLACK = auto()
    WHITE = auto()
    TWO_MORE = auto()
    OFFER_1 = auto()
    OFFER_2 = auto()
    OFFER_3 = auto()
    OFFER_4 = auto()
    OFFER_5 = auto()
    OFFER_6 = auto()
    OFFER_7 = auto()
    OFFER_8 = auto()
    OFFER_10 = auto()

    @property
    def offers(self) -> int:
        """The number of fifth stones that Black must offer after this choice, or else 0."""
        return int(self.partition("offer_")[2] or 0)


COUNTS = tuple(choice for choice in Choice if 0 < choice.offers <= 8)


class Task(Enum):
    """The kinds of thing that an opening rule can ask of a player."""

    PLACE = auto()  # Place stones, of whichever colour comes next.
    CHOOSE = auto()
    OFFER = auto()  # Offer points for the fifth stone.
    KEEP = auto()  # Pick the offered point that stays.
    PLAY = auto()  # Make an ordinary move, which may not be a pass.


class Zone(NamedTuple):
    """The square of `side` points in the middle of the board, or all that lies outside it."""

    side: int
    outside: bool = False

    def allows(self, point: Point, rules: Rules) -> bool:
        """Return whether a point lies in this zone."""
        return (point.distance(rules.centre) > self.side // 2) == self.outside


@dataclass(frozen=True, eq=False)
class Phase:
    """One player's task under an opening rule. After the last phase, ordinary play follows."""

    actor: Seat | Colour  # A colour stands for whoever has it by then.
    task: Task
    prompt: str
    then: "Phase | None" = None
    until: int = 0  # If it places several stones, it ends with this many on the board.
    zone: Zone | None = None
    offers: int = 0  # The number of fifth stones, where no player chooses it.
    choices: Mapping[Choice, "Phase | None"] = field(default_factory=dict)
