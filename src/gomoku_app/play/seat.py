"""The two places at the board."""

from enum import IntEnum


class Seat(IntEnum):
    """A place at the board. The first has Black, unless the opening rule decides otherwise."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)
