"""The opponents that a player can choose, in one table."""

from collections.abc import Callable
from enum import StrEnum, auto
from random import Random
from typing import Any, NamedTuple

from gomoku_app.ai.bot import Bot, Limits
from gomoku_app.language import N_

Maker = Callable[[int | None, float | None], Bot]  # From a seed, and megabytes for a hash table.


class Level(StrEnum):
    """From the weakest up."""

    BEGINNER = auto()
    CASUAL = auto()
    CLASSIC = auto()
    CLUB = auto()
    EXPERT = auto()
    MASTER = auto()


class Opponent(NamedTuple):
    title: str
    suits: str
    make: Maker
    searches: bool = False  # So it needs the compiled search, and on a host waits for its turn.


# The makers import what they need, since the menu shows this table long before a bot is made.
def _chain(pick: Callable[[Any], Any]) -> Maker:
    def make(seed: int | None, memory_mb: float | None) -> Bot:
        from gomoku_app.ai.chain import bot, chains

        return bot.ChainBot(pick(chains), Random(seed))

    return make


def _search(limits: Limits, usual_mb: float = 1, **style: int) -> Maker:
    def make(seed: int | None, memory_mb: float | None) -> Bot:
        from gomoku_app.ai.analysis import Analyst
        from gomoku_app.ai.thinker import Style, Thinker

        analyst = Analyst(seed, usual_mb if memory_mb is None else memory_mb)
        return Thinker(Style(limits, **style), analyst)

    return make


OPPONENTS = {
    Level.BEGINNER: Opponent(
        N_("Beginner"), N_("For a child's first win"), _chain(lambda chains: chains.BEGINNER)
    ),
    Level.CASUAL: Opponent(
        N_("Casual"), N_("For someone who knows the rules"), _chain(lambda chains: chains.CASUAL)
    ),
    Level.CLASSIC: Opponent(
        N_("Classic"), N_("For a regular player"), _chain(lambda chains: chains.CLASSIC)
    ),
    Level.CLUB: Opponent(
        N_("Club"),
        N_("For someone who beats Classic"),
        _search(Limits(nodes=1_000), plies=1, sight=0, choices=5, slack=150),
        searches=True,
    ),
    Level.EXPERT: Opponent(
        N_("Expert"),
        N_("For someone who beats Club"),
        _search(Limits(nodes=5_000), plies=3, sight=7, choices=2, slack=20),
        searches=True,
    ),
    Level.MASTER: Opponent(
        N_("Master"),
        N_("The computer at full strength"),
        _search(Limits(seconds=2), usual_mb=32),
        searches=True,
    ),
}


def make_bot(level: Level | str, seed: int | None = None, *, memory_mb: float | None = None) -> Bot:
    """Bots of one level and seed answer the same positions alike, unless time cuts them short.

    `memory_mb` bounds the hash table of a level that searches. ValueError for no such level.
    """
    return OPPONENTS[Level(level)].make(seed, memory_mb)


def searches(name: str | None) -> bool:
    """False also for a person, and for another program."""
    return name in list(Level) and OPPONENTS[Level(name)].searches
