"""What the players settle before the first stone."""

import re
from dataclasses import dataclass, replace

from gomoku_app.game import GomokuError, Point, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.play.openings import Opening

_CLOCK = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)(?:\s*\+\s*([0-9]{1,3}(?:\.[0-9]{1,3})?))?")


class TermsProblem(Problem):
    BAD_CLOCK = N_(
        '"{text}" is not a clock. Give minutes, then seconds added a move: 5+3, or just 10.'
    )


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""  # Empty for the one person who plays the computer.
    bot: str | None = None  # A level, or the name of an engine.


@dataclass(frozen=True, slots=True)
class TimeControl:
    """The minutes that each player has, and the seconds that each move adds."""

    minutes: float
    increment: float = 0  # Seconds.

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Read a clock such as "5+3" or "10", or raise GomokuError."""
        found = _CLOCK.fullmatch(text.strip())
        if not found or not float(found[1]):
            raise GomokuError(TermsProblem.BAD_CLOCK, text=text)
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
    is_practice: bool = False  # It began from given moves, so it is not rated.
    is_auto: bool = False  # The level was picked to suit the player, as the next game's will be.
    given: tuple[Point, ...] = ()  # A named opening, from which the next game starts too.

    def __post_init__(self) -> None:
        self.opening.check(self.rules, self.start)

    @property
    def rules(self) -> Rules:
        return self.start.rules

    def against(self, bot: str) -> "Terms":
        """Return the terms with the computer playing at another level."""
        first, second = (replace(each, bot=bot) if each.bot else each for each in self.players)
        return replace(self, players=(first, second))

    def swapped(self) -> "Terms":
        """Return the terms with the players in each other's seats."""
        return replace(self, players=(self.players[1], self.players[0]))
