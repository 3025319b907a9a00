"""A bot's part in an opening rule: placing level stones, and choosing a side."""

from dataclasses import replace
from random import Random
from threading import Event

from gomoku_app.ai.bot import Limits
from gomoku_app.ai.openings import chance, level_stones, small_analyst
from gomoku_app.game import Colour, Point, Position, Rules

_USUAL_SECONDS = 0.7
_MOST_SECONDS = 3.0  # More finds little, and a clock needs it later.
_TOO_CLOSE = 0.04  # With a chance this near to even, let the other player make the choice.


def offer(rules: Rules, rng: Random, limits: Limits, stop: Event) -> tuple[Point, Point, Point]:
    first, second, third = continue_opening(Position.empty(rules), 3, rng, limits, stop)
    return first, second, third


def choose(
    position: Position, may_add: bool, rng: Random, limits: Limits, stop: Event
) -> Colour | tuple[Point, Point]:
    """The colour to take, or with `may_add` perhaps a white and a black stone to add."""
    share = _share(limits, 2 if may_add else 1)
    lead = chance(small_analyst(rng), position, share, stop) - 0.5
    if may_add and abs(lead) < _TOO_CLOSE and not stop.is_set():
        white, black = level_stones(position, 2, rng, share, stop)
        return white, black
    return position.to_move if lead >= 0 else position.to_move.other


def continue_opening(
    position: Position, total: int, rng: Random, limits: Limits, stop: Event
) -> tuple[Point, ...]:
    """The stones that are missing from `total`, in playing order."""
    missing = total - position.stones.placed
    return level_stones(position, missing, rng, _share(limits, 1), stop) if missing > 0 else ()


def _share(limits: Limits, parts: int) -> Limits:
    if limits.nodes:
        limits = replace(limits, nodes=max(1, limits.nodes // parts))
        if limits.seconds is None:
            return limits
    seconds = _USUAL_SECONDS if limits.seconds is None else min(limits.seconds, _MOST_SECONDS)
    return replace(limits, seconds=seconds / parts)
