"""What every opponent offers, whatever is behind it."""

import os
import sys
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Protocol, runtime_checkable

from gomoku_app.ai.reasons import Reason
from gomoku_app.game import Move, Point, Position, Rules

MOST_THREADS = 64
_MOST_THREADS_UNASKED = 4


class TimeLeft(NamedTuple):
    """A player's game clock, in seconds."""

    left: float
    whole: float  # What it started from.
    increment: float


@dataclass(frozen=True, slots=True)
class Limits:
    """None leaves a limit to the level."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1  # More only help `master`, and not with `nodes`, which must repeat.
    clock: TimeLeft | None = None  # Only another engine reads it, to share out its own time.


@dataclass(frozen=True, slots=True)
class Decision:
    move: Move
    reason: Reason
    points: tuple[Point, ...] = ()  # The stones that show the reason.
    score: int | None = None  # For the side to move.
    line: tuple[Move, ...] = ()  # The expected play, beginning with `move`.
    win_in: int | None = None  # Plies to a proved five; negative when it is the opponent's.


class Bot(Protocol):
    def supports(self, rules: Rules) -> bool: ...

    def decide(self, position: Position, limits: Limits, stop: Event) -> Decision:
        """Block until a legal move is chosen. Once `stop` is set, return the best so far."""
        ...


class Estimator(Protocol):
    def chance(self, position: Position, limits: Limits, stop: Event) -> float:
        """The expected score of the side to move, from 0 to 1, in a game that is not over."""
        ...


class LevelBot(Bot, Estimator, Protocol):
    """One of our own levels. It judges openings and draw offers as well as it plays."""


@runtime_checkable
class Ponderer(Protocol):
    def ponder(self, position: Position, threads: int, stop: Event) -> None:
        """Think on the opponent's time, until `stop` is set or there is no more to gain."""
        ...


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spare_threads() -> int:
    """What a search may take unasked. One core is left to the interface."""
    return max(1, min(cores() - 1, _MOST_THREADS_UNASKED))


def own_moves(plies: int) -> int:
    """How many of the plies to a five are the winner's."""
    return (abs(plies) + 1) // 2
