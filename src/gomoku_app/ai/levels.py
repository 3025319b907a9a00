"""The opponents that a player can choose."""

from enum import StrEnum, auto

from gomoku_app.ai.bot import Bot


class Level(StrEnum):
    """From the weakest up."""

    BEGINNER = auto()
    CASUAL = auto()
    CLASSIC = auto()
    CLUB = auto()
    EXPERT = auto()
    MASTER = auto()


def make_bot(level: Level | str, seed: int | None = None, *, memory_mb: float | None = None) -> Bot:
    """Bots of one level and seed answer the same positions alike, unless time cuts them short.

    `memory_mb` bounds the hash table of a level that searches. ValueError for no such level.
    """
    # The menu needs the levels' names long before anything needs their chains or the search.
    from random import Random

    from gomoku_app.ai.chain.bot import ChainBot
    from gomoku_app.ai.chain.chains import CHAINS

    if (level := Level(level)) in CHAINS:
        return ChainBot(CHAINS[level], Random(seed))

    from gomoku_app.ai.analysis import Analyst
    from gomoku_app.ai.thinker import STYLES, Thinker

    style = STYLES[level]
    return Thinker(style, Analyst(seed, style.memory_mb if memory_mb is None else memory_mb))
