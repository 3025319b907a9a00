"""What the public functions take and return."""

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
    records: list[Record]  # At least one.
    warnings: list[GomokuError]
    skipped: int = 0  # Games, and files of an archive, that could not be read.


@dataclass(eq=False)
class Writing:
    data: bytes
    warnings: list[GomokuError]  # What the format could not hold.
