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
        if OWN * self.connect not in line:  # The usual case, and quick to see.
            return False
        span = run(line)
        if len(span) != self.connect:
            return len(span) > self.connect and not self.exact
        return not (self.blockable and line[span.start - 1] == line[span.stop] == OTHER)


def run(line: str) -> range:
    """Where the unbroken run of own stones through the centre lies."""
    centre = len(line) // 2
    return range(len(line[:centre].rstrip(OWN)), len(line) - len(line[centre:].lstrip(OWN)))


def put(line: str, index: int, stone: str = OWN) -> str:
    return line[:index] + stone + line[index + 1 :]


def gaps(line: str) -> list[int]:
    return [index for index, cell in enumerate(line) if cell == EMPTY]


def winning_gaps(line: str, goal: Goal) -> list[int]:
    """Where one more stone wins together with the centre one."""
    if line.count(OWN) < goal.connect - 1:
        return []
    span = run(line)
    ends = (end for end in (span.start - 1, span.stop) if 0 <= end < len(line))
    return [end for end in ends if line[end] == EMPTY and goal.is_met(put(line, end))]


def up_to_block(side: str, goal: Goal) -> str:
    """Forget what lies past the first block, which leaves few enough lines to remember them all."""
    reach = len(side) - len(side.lstrip(OWN + EMPTY))
    return side[: reach + goal.blockable].ljust(len(side), EDGE)
