"""The types that the public functions take and return."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_app.game import GomokuError, Record


class Format(StrEnum):
    SGF = auto()
    PSQ = auto()
    MOVELIST = auto()
    RENLIB = auto()
    PLAYOK = auto()


@dataclass(eq=False)
class Reading:
    """The games that were read from a file, and what was wrong with it."""

    records: list[Record]  # There is at least one.
    warnings: list[GomokuError]
    skipped: int = 0  # This counts the unreadable games, and files of an archive.


@dataclass(eq=False)
class Writing:
    """Games written in a format, and what that format could not hold."""

    data: bytes
    warnings: list[GomokuError]
