"""The interface that every computer opponent has, and the limits on its thought."""

import os
import sys
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Protocol, runtime_checkable

from gomoku_app.ai.reasons import Reason
from gomoku_app.game import Move, Point, Position, Rules

MOST_THREADS = 64
_MOST_AUTOMATIC_THREADS = 4


class TimeLeft(NamedTuple):
    """A player's game clock, in seconds."""

    left: float
    whole: float  # What it started from.
    increment: float


@dataclass(frozen=True, slots=True)
class Limits:
    """How long a bot may think, and with how many threads. None leaves a limit to the level."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1  # More only help `master`, and not with `nodes`, which must repeat.
    clock: TimeLeft | None = None  # Only another engine reads it, to share out its own time.


@dataclass(frozen=True, slots=True)
class Decision:
    """A bot's move, with the reason for it and what the bot expects to follow."""

    move: Move
    reason: Reason
    points: tuple[Point, ...] = ()  # The stones that show the reason.
    score: int | None = None  # For the side to move.
    line: tuple[Move, ...] = ()  # The expected play, beginning with `move`.
    win_in: int | None = None  # Plies to a proved five; negative when it is the opponent's.


class Bot(Protocol):
    """A computer opponent: one of our levels, or another engine."""

    def supports(self, rules: Rules) -> bool: ...

    def decide(self, position: Position, limits: Limits, stop: Event) -> Decision:
        """Block until a legal move is chosen. Once `stop` is set, return the best so far."""
        ...


class Estimator(Protocol):
    def chance(self, position: Position, limits: Limits, stop: Event) -> float:
        """Return the expected score of the side to move, from 0 to 1, in an unfinished game."""
        ...


class LevelBot(Bot, Estimator, Protocol):
    """One of our own levels. It judges openings and draw offers as well as it plays."""


@runtime_checkable
class Ponderer(Protocol):
    def ponder(self, position: Position, threads: int, stop: Event) -> None:
        """Think on the opponent's time, until `stop` is set or there is no more to gain."""
        ...


def cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spare_threads() -> int:
    """Return the threads for the setting Automatic. One core is left to the interface."""
    return max(1, min(cores() - 1, _MOST_AUTOMATIC_THREADS))


def own_moves(plies: int) -> int:
    """Return how many of the plies to a five are the winner's moves."""
    return (abs(plies) + 1) // 2
