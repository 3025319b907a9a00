"""The remembered choices. Each field is a key of settings.toml."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_app.game import Rule, Rules
from gomoku_app.game.notation import parse_size
from gomoku_app.play.terms import Opening, TimeControl

PERSON = "person"
NO_CLOCK = "none"


class Starter(StrEnum):
    YOU = auto()
    COMPUTER = auto()
    ALTERNATE = auto()


@dataclass(frozen=True, slots=True)
class Settings:
    size: str = "15x15"
    connect: int = 5
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    clock: str = NO_CLOCK
    opponent: str = "classic"  # A level, or PERSON.
    starts: Starter = Starter.YOU
    you_started_last: bool = False

    @property
    def rules(self) -> Rules:
        return Rules(*parse_size(self.size), self.connect, self.rule)

    @property
    def time_control(self) -> TimeControl | None:
        return None if self.clock == NO_CLOCK else TimeControl.parse(self.clock)

    @property
    def you_start(self) -> bool:
        if self.starts is Starter.ALTERNATE:
            return not self.you_started_last
        return self.starts is Starter.YOU

    def checked(self) -> "Settings":
        """Raises GomokuError unless these choices make a game."""
        self.opening.check(self.rules)
        _ = self.time_control
        return self
