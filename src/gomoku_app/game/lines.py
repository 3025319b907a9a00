"""The win test, on one line of the board.

A line is text with the stone in question at its centre and `connect` points on each side, which
is enough to see what lies just past any five through that stone.
"""

from typing import NamedTuple

OWN, OTHER, EMPTY, EDGE = "X", "O", ".", "#"


class Goal(NamedTuple):
    """What one colour needs in order to win."""

    connect: int
    exact: bool  # A longer line does not win.
    blockable: bool  # A line of exactly `connect` between two opposing stones does not win.

    def is_met(self, line: str) -> bool:
        """Tell whether the line's centre stone is part of a win."""
        if OWN * self.connect not in line:  # The usual case, and quick to see.
            return False
        span = run(line)
        if len(span) != self.connect:
            return len(span) > self.connect and not self.exact
        return not (self.blockable and line[span.start - 1] == line[span.stop] == OTHER)


def run(line: str) -> range:
    """Return the indexes of the unbroken run of own stones through the line's centre."""
    centre = len(line) // 2
    return range(len(line[:centre].rstrip(OWN)), len(line) - len(line[centre:].lstrip(OWN)))


def put(line: str, index: int, stone: str = OWN) -> str:
    """Return the line with a stone at `index`."""
    return line[:index] + stone + line[index + 1 :]


def gaps(line: str) -> list[int]:
    """Return the indexes of the line's empty points."""
    return [index for index, cell in enumerate(line) if cell == EMPTY]


def winning_gaps(line: str, goal: Goal) -> list[int]:
    """Return the indexes at which one more stone would win together with the centre one."""
    if line.count(OWN) < goal.connect - 1:
        return []
    span = run(line)
    ends = (end for end in (span.start - 1, span.stop) if 0 <= end < len(line))
    return [end for end in ends if line[end] == EMPTY and goal.is_met(put(line, end))]


def up_to_block(side: str, goal: Goal) -> str:
    """Return one side of a line, with all that lies past its first block turned into edge.

    Those points cannot matter, and without them there are few enough lines to cache them all.
    """
    reach = len(side) - len(side.lstrip(OWN + EMPTY))
    return side[: reach + goal.blockable].ljust(len(side), EDGE)
