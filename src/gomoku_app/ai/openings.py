"""Balanced openings, which favour neither colour: a shipped list, and a way to find more."""

import time
from collections.abc import Callable
from importlib import resources
from random import Random
from threading import Event
from typing import TypeAlias, TypeVar

from gomoku_app.ai.analysis import Analyst
from gomoku_app.ai.bot import Estimator, Limits
from gomoku_app.ai.timing import LEAST
from gomoku_app.game import Point, Position, Rule, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.game.position import play_all, score_for

OpeningStones: TypeAlias = tuple[Point, ...]

_T = TypeVar("_T")

_DRAWN = 32
_SPREADS = (2, 3, 3, 4)  # How far a stone may be from the first.
_MEMORY_MB = 4


def shipped(rules: Rules) -> list[OpeningStones]:
    """Return the shipped openings for these rules. Only 15x15 freestyle has any."""
    if rules != Rules():
        return []
    text = resources.files(__package__).joinpath("openings.txt").read_text("ascii")
    return [parse_points(line, rules) for line in text.splitlines()]


def match_opening(rules: Rules, rng: Random, limits: Limits, stop: Event) -> OpeningStones:
    """Make a balanced opening. Under Renju it begins in the centre, as real games do."""
    # With short lines every stone counts for more, so there are fewer.
    count = rng.randint(3, 6) if rules.connect >= 5 else rules.connect - 2
    first = (rules.centre,) if rules.rule is Rule.RENJU else ()
    start = play_all(Position.empty(rules), first)
    return first + balanced_stones(small_analyst(rng), start, count - len(first), rng, limits, stop)


def balanced_stones(
    judge: Estimator,
    position: Position,
    count: int,
    rng: Random,
    limits: Limits,
    stop: Event,
    now: Callable[[], float] = time.monotonic,
) -> OpeningStones:
    """Draw several sets of `count` next stones, and return the one with the most even chances."""
    drawn = dict.fromkeys(_scatter(position, count, rng) for _ in range(_DRAWN))

    def value(stones: OpeningStones, share: Limits) -> float:
        return chance(judge, play_all(position, stones), share, stop)

    return next(iter(ranked(list(drawn), value, imbalance, 1, limits, stop, now)))


def ranked(
    candidates: list[_T],
    value: Callable[[_T, Limits], float],
    order: Callable[[float], float],
    count: int,
    limits: Limits,
    stop: Event,
    now: Callable[[], float] = time.monotonic,
) -> dict[_T, float]:
    """Return the first `count` candidates by the `order` of their values, with those values.

    It works in three rounds, each of which looks longer at fewer and gets an equal part of the
    limits. A candidate that was never reached has the value 0.5.
    """
    deadline = None if limits.seconds is None else now() + limits.seconds
    values = dict.fromkeys(candidates, 0.5)
    sizes = len(candidates), max(8, len(candidates) // 8) + count - 1, count + 2
    for done, size in enumerate(sizes):
        candidates, judged = candidates[:size], list[_T]()
        nodes = limits.nodes and max(1, limits.nodes // (len(sizes) * len(candidates)))
        for candidate in candidates:
            seconds = None
            if deadline is not None:
                waiting = (len(sizes) - done) * len(candidates) - len(judged)
                seconds = (deadline - now()) / waiting
            if stop.is_set() or (seconds is not None and seconds <= 0):
                break
            values[candidate] = value(candidate, Limits(seconds and max(LEAST, seconds), nodes))
            judged.append(candidate)
        candidates = sorted(judged, key=lambda c: order(values[c])) + candidates[len(judged) :]
        if len(judged) < len(candidates):
            break
    return {candidate: values[candidate] for candidate in candidates[:count]}


def imbalance(chance: float) -> float:
    """Return how far a chance is from even."""
    return abs(chance - 0.5)


def small_analyst(rng: Random) -> Analyst:
    """Return an analyst with a small hash table, which is enough to judge openings."""
    return Analyst(rng.getrandbits(32), _MEMORY_MB)


def chance(judge: Estimator, position: Position, limits: Limits, stop: Event) -> float:
    """Return the expected score of the side to move, from 0 to 1, even if the game is over."""
    if outcome := position.outcome:
        return score_for(position.to_move, outcome)
    return judge.chance(position, limits, stop)


def _scatter(position: Position, count: int, rng: Random) -> OpeningStones:
    """Return `count` random empty points, close together and near any stones on the board."""
    free = position.stones.of(None)
    taken = sorted(set(position.rules.points()).difference(free))
    anchor, spread = rng.choice(taken or free), rng.choice(_SPREADS)
    near = [point for point in free if point.distance(anchor) <= spread]
    return tuple(rng.sample(near if len(near) >= count else free, count))
