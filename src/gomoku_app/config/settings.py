"""The player's settings. Each field of `Settings` is a key of settings.toml."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from gomoku_app.ai import Level
from gomoku_app.ai.bot import MOST_THREADS
from gomoku_app.ai.levels import AUTO, BY_ID, find_level
from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.named_openings import NAMED_OPENINGS, NamedOpening, has_named_openings
from gomoku_app.game.notation import parse_size
from gomoku_app.language import N_
from gomoku_app.play.openings import Opening
from gomoku_app.play.terms import TimeControl

PERSON, BOTS = "person", "bots"
NO_CLOCK = "none"
MOST_BEST_MOVES = 30


class SettingsProblem(Problem):
    BAD_ENGINE = N_('"{name}" cannot be the name of an engine.')
    NO_SUCH_BOT = N_('There is no level or engine called "{name}".')
    NO_SUCH_PROGRAM = N_('"{command}" does not name a program that can be run.')


class Starter(StrEnum):
    """Who moves first in a game against the computer."""

    YOU = auto()
    COMPUTER = auto()
    ALTERNATE = auto()


class ThemeName(StrEnum):
    WOOD = auto()
    DARK = auto()
    LIGHT = auto()
    CONTRAST = auto()


class StoneSize(StrEnum):
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()


class Ruler(StrEnum):
    """How the board's columns are labelled."""

    LETTERS = auto()
    NUMBERS = auto()


class Characters(StrEnum):
    """Which characters the screen is drawn with."""

    AUTO = auto()
    UNICODE = auto()
    WIDE = auto()  # Stones and lines would take two cells, so the board is drawn in ASCII.
    ASCII = auto()


class Graphics(StrEnum):
    """How stones are drawn."""

    AUTO = auto()
    KITTY = auto()
    SIXEL = auto()
    CHARACTERS = auto()


class Language(StrEnum):
    AUTO = auto()
    ENGLISH = "en"
    CHINESE = "zh_CN"


@dataclass(frozen=True, slots=True)
class Settings:
    size: str = "15x15"
    connect: int = 5
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    start_from: str = ""  # This is the code of a named Renju opening.
    clock: str = NO_CLOCK
    engines: dict[str, str] = field(default_factory=dict)  # Each name has its command.
    opponent: str = Level.CLASSIC.value  # This may also be an engine, AUTO, PERSON or BOTS.
    black_bot: str = Level.CLASSIC.value
    white_bot: str = Level.CLASSIC.value
    starts: Starter = Starter.YOU
    you_started_last: bool = False
    threats: bool = False  # The coach marks threats on the board.
    guard: bool = False  # The coach asks before a losing move.
    reasons: bool = True  # The computer says why it moved.
    theme: ThemeName = ThemeName.WOOD
    stone_size: StoneSize = StoneSize.LARGE
    move_numbers: bool = False
    ruler: Ruler = Ruler.LETTERS
    confirm_clicks: bool = False
    bell: bool = False
    characters: Characters = Characters.AUTO
    graphics: Graphics = Graphics.AUTO
    animations: bool = True
    language: Language = Language.AUTO
    threads: int = 1  # `master` and the analysis board use these. 0 takes the spare cores.
    ponder: bool = False  # `master` thinks on the player's time too.
    analyser: str = ""  # This names the analysis board's engine, or is empty for our own search.
    best_moves: int = 3  # The analysis board lists this many moves.
    endless_analysis: bool = False

    @property
    def rules(self) -> Rules:
        """The board and the rule for a new game."""
        return Rules(*parse_size(self.size), self.connect, self.rule)

    @property
    def may_name_opening(self) -> bool:
        """Whether a game with these settings can start from a named Renju opening."""
        return (
            self.rule is Rule.RENJU and self.opening.may_be_given and has_named_openings(self.rules)
        )

    @property
    def named_opening(self) -> NamedOpening | None:
        """The named opening from which a new game starts, if any."""
        return NAMED_OPENINGS.get(self.start_from) if self.may_name_opening else None

    @property
    def time_control(self) -> TimeControl | None:
        """The clock for a new game, or None for a game without one."""
        return None if self.clock == NO_CLOCK else TimeControl.parse(self.clock)

    @property
    def bots(self) -> list[str]:
        """The ids of all levels, and the names of the added engines."""
        return [*BY_ID, *self.engines]

    def bot_called(self, name: str) -> str:
        """Return the id of the level that a name or number means, or else the name unchanged.

        An added engine keeps its name, even if that is a level's number.
        """
        level = None if name in self.engines else find_level(name)
        return level.id if level else name

    @property
    def you_start(self) -> bool:
        """Whether the player moves first in the next game against the computer."""
        if self.starts is Starter.ALTERNATE:
            return not self.you_started_last
        return self.starts is Starter.YOU

    def checked(self) -> "Settings":
        """Return these settings if they are valid, and otherwise raise ValueError.

        It is a GomokuError where there is a sentence to show the player.
        """
        self.opening.check(self.rules)
        _ = self.time_control
        if not 0 <= self.threads <= MOST_THREADS:
            raise ValueError(self.threads)
        if not 1 <= self.best_moves <= MOST_BEST_MOVES:
            raise ValueError(self.best_moves)
        if self.start_from and self.start_from not in NAMED_OPENINGS:
            raise ValueError(self.start_from)
        for name, command in self.engines.items():
            if not name or name in (*Level, PERSON, BOTS) or not isinstance(command, str):
                raise GomokuError(SettingsProblem.BAD_ENGINE, name=name)
        for name in {self.opponent} - {PERSON, BOTS, AUTO} | {self.black_bot, self.white_bot}:
            if self.bot_called(name) not in self.bots:
                raise GomokuError(SettingsProblem.NO_SUCH_BOT, name=name)
        return self
