"""The opponents that a player can choose."""

from enum import StrEnum, auto

from gomoku_app.ai.bot import Bot


class Level(StrEnum):
    """From the weakest up."""

    BEGINNER = auto()
    CASUAL = auto()
    CLASSIC = auto()


def make_bot(level: Level | str, seed: int | None = None) -> Bot:
    """Bots of one level and seed answer the same positions alike. ValueError for no such level."""
    # The menu needs the levels' names long before anything needs their chains.
    from random import Random

    from gomoku_app.ai.chain import ChainBot
    from gomoku_app.ai.chains import CHAINS

    return ChainBot(CHAINS[Level(level)], Random(seed))
