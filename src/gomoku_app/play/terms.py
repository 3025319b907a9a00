"""What the players settle before the first stone."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto

from gomoku_app.game import GomokuError, Position, Rules
from gomoku_app.play.problems import PlayProblem

_CLOCK = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)(?:\s*\+\s*([0-9]{1,3}(?:\.[0-9]{1,3})?))?")


class Seat(IntEnum):
    """The first seat has black, unless Swap2 decides otherwise."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)


class Opening(StrEnum):
    FREE = auto()
    SWAP2 = auto()

    def check(self, rules: Rules) -> None:
        # With shorter lines the opening's own three black stones would decide the game.
        if self is Opening.SWAP2 and rules.connect < 5:
            raise GomokuError(PlayProblem.SWAP2_NEEDS_ROOM, connect=rules.connect)


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""  # Empty for the one person who plays the computer.
    bot: str | None = None  # A level, or the name of an engine.


@dataclass(frozen=True, slots=True)
class TimeControl:
    minutes: float
    increment: float = 0  # Seconds.

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        found = _CLOCK.fullmatch(text.strip())
        if not found or not float(found[1]):
            raise GomokuError(PlayProblem.BAD_CLOCK, text=text)
        return cls(float(found[1]), float(found[2] or 0))

    def __str__(self) -> str:
        return f"{self.minutes:g}+{self.increment:g}"


@dataclass(frozen=True, slots=True)
class Terms:
    start: Position
    players: tuple[Player, Player]  # By seat.
    opening: Opening = Opening.FREE
    time_control: TimeControl | None = None
    undo_needs_consent: bool = False

    def __post_init__(self) -> None:
        self.opening.check(self.rules)
        if self.opening is Opening.SWAP2 and self.start != Position.empty(self.rules):
            raise GomokuError(PlayProblem.SWAP2_NEEDS_EMPTY_BOARD)

    @property
    def rules(self) -> Rules:
        return self.start.rules

    def swapped(self) -> "Terms":
        return replace(self, players=(self.players[1], self.players[0]))
