"""The ladder of twenty levels, in one table."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from gomoku_app.ai.bot import LevelBot, Limits
from gomoku_app.language import N_

AUTO = "auto"  # Stands for the level that suits the player's rating.
_MB_WHEN_COUNTING = 2  # As on a host, since the size of the hash table affects the moves.
_SLOW_NODES_A_SECOND, _LEAST_SECONDS = 150_000, 0.02  # What a slow machine needs for a move.


class Level(StrEnum):
    """The levels that have names, from the weakest up."""

    BEGINNER = auto()
    CASUAL = auto()
    CLASSIC = auto()
    CLUB = auto()
    EXPERT = auto()
    MASTER = auto()


NAMES = {
    1: Level.BEGINNER,
    5: Level.CASUAL,
    9: Level.CLASSIC,
    11: Level.CLUB,
    14: Level.EXPERT,
    20: Level.MASTER,
}


class Opponent(NamedTuple):
    """One level of the ladder."""

    number: int
    rating: int  # Fitted by tools/ladder.py.
    sees: str
    make: Callable[[int | None, float | None], LevelBot]  # From a seed, and a hash table's MB.

    @property
    def id(self) -> str:
        """The name that settings and saved games use for it."""
        return str(NAMES.get(self.number, f"level {self.number}"))

    @property
    def searches(self) -> bool:
        """Whether it uses the search, and so on a host waits for its turn."""
        return isinstance(self.make, _Search)

    @property
    def seconds(self) -> float | None:
        """Its usual time for a move, if it is limited by time and not by nodes."""
        return self.make.limits.seconds if isinstance(self.make, _Search) else None

    def keeps_strength(self, limits: Limits) -> bool:
        """Return whether it plays under these limits as it did when its rating was measured."""
        if not isinstance(self.make, _Search):
            return True
        if limits.nodes is not None:
            return limits.nodes == self.make.limits.nodes
        if limits.seconds is None or limits.seconds == self.seconds:
            return True
        nodes = self.make.limits.nodes
        return nodes is not None and limits.seconds >= _LEAST_SECONDS + nodes / _SLOW_NODES_A_SECOND


# The makers import what they need, since the menu shows this table long before a bot is made.
@dataclass(frozen=True)
class _Chain:
    """Makes a level that plays by a chain of `ai/chain/chains.py`."""

    chain: str
    attention: float = 1

    def __call__(self, seed: int | None, memory_mb: float | None) -> LevelBot:
        from gomoku_app.ai.chain import bot, chains

        return bot.ChainBot(getattr(chains, self.chain), Random(seed), self.attention)


class _Search:
    """Makes a level that searches."""

    def __init__(self, nodes: int | None = None, **style: int) -> None:
        """Without `nodes` the level is timed. `style` holds the other fields of its `Style`."""
        self.limits, self._style = Limits(None if nodes else 2, nodes), style

    def __call__(self, seed: int | None, memory_mb: float | None) -> LevelBot:
        from gomoku_app.ai.analysis import DEFAULT_MEMORY_MB, Analyst
        from gomoku_app.ai.thinker import Style, Thinker

        usual = _MB_WHEN_COUNTING if self.limits.nodes else DEFAULT_MEMORY_MB
        megabytes = usual if memory_mb is None else memory_mb
        return Thinker(Style(self.limits, **self._style), Analyst(seed, megabytes))


_ROWS: tuple[tuple[int, str, _Chain | _Search], ...] = (
    (100, N_("Only blocks a four. For a first game"), _Chain("BEGINNER")),
    (330, N_("Notices a plain three now and then"), _Chain("LEARNER", 0.22)),
    (470, N_("Stops most plain threes, but has no plan"), _Chain("LEARNER", 0.55)),
    (600, N_("Builds lines, and overlooks diagonals"), _Chain("CASUAL", 0.68)),
    (770, N_("Misses broken threes. For a relaxed game"), _Chain("CASUAL")),
    (930, N_("Attacks, but often forgets to defend"), _Chain("CLASSIC", 0.7)),
    (1120, N_("Makes double threes, and misses yours"), _Chain("CLASSIC", 0.84)),
    (1280, N_("Slips only far from the last move"), _Chain("CLASSIC", 0.93)),
    (1470, N_("Sees every shape. For a regular player"), _Chain("CLASSIC")),
    (
        1610,
        N_("Begins to judge where stones belong"),
        _Search(1_000, plies=1, sight=0, choices=10, slack=390),
    ),
    (
        1770,
        N_("Looks a move ahead. For a club player"),
        _Search(1_000, plies=1, sight=0, choices=6, slack=285),
    ),
    (1930, N_("Seldom wastes a move"), _Search(1_000, plies=1, sight=0, choices=4, slack=150)),
    (2110, N_("Sees short wins by fours"), _Search(2_000, plies=1, sight=5, choices=3, slack=56)),
    (
        2390,
        N_("Reads ahead. For a tournament player"),
        _Search(3_000, plies=2, sight=7, choices=2, slack=50),
    ),
    (2610, N_("Sees long wins by fours"), _Search(520)),
    (2870, N_("Sees short wins by threes"), _Search(1_900)),
    (3170, N_("Sees long wins by threes"), _Search(8_000)),
    (3450, N_("Prepares its attacks with quiet moves"), _Search(35_000)),
    (3680, N_("Punishes the smallest slip"), _Search(165_000)),
    (4090, N_("The computer at full strength"), _Search()),
)
LADDER = tuple(Opponent(number, *row) for number, row in enumerate(_ROWS, 1))
BY_ID = {opponent.id: opponent for opponent in LADDER}
_BY_ANY_NAME = BY_ID | {
    f"{word}{opponent.number}": opponent for opponent in LADDER for word in ("", "level ")
}


def find_level(text: str | int) -> Opponent | None:
    """Return the level with this name or number, however a person writes it, or None."""
    return _BY_ANY_NAME.get(str(text).strip().lower())


def first_move_worth(level: Opponent) -> float:
    """Return what moving first is worth in rating points. Stronger players make more of it."""
    return max(0, 0.22 * level.rating - 160)


def make_bot(
    level: Level | str | int, seed: int | None = None, *, memory_mb: float | None = None
) -> LevelBot:
    """Return a bot that plays at a level. Its moves repeat for a seed, unless time cuts it short.

    `level` is a name, or a number from 1 to 20; ValueError for any other. `memory_mb` bounds the
    hash table of a level that searches.
    """
    if not (opponent := find_level(level)):
        raise ValueError(f"{level!r} is not a valid Level")
    return opponent.make(seed, memory_mb)


def searches(bot: str | None) -> bool:
    """Return whether this is the id of a level that uses the search."""
    return bot in BY_ID and BY_ID[bot].searches
