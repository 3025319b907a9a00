"""A bot's part in the swap rules: placing balanced stones, and choosing a side."""

from dataclasses import replace
from random import Random
from threading import Event

from gomoku_app.ai.analysis import is_compiled
from gomoku_app.ai.bot import Estimator, Limits
from gomoku_app.ai.openings import balanced_stones, chance
from gomoku_app.game import Colour, Point, Position, Rules

_USUAL_NODES = 250_000 if is_compiled() else 500
_MOST_SECONDS = 3.0  # More finds little, and a clock needs it later.
_TOO_CLOSE = 0.04  # With a chance this near to even, let the other player make the choice.


def offer(
    judge: Estimator, rules: Rules, rng: Random, limits: Limits, stop: Event
) -> tuple[Point, ...]:
    """Return three balanced stones with which to open a game of Swap or Swap2."""
    return continue_opening(judge, Position.empty(rules), 3, rng, limits, stop)


def choose(
    judge: Estimator, position: Position, may_add: bool, rng: Random, limits: Limits, stop: Event
) -> Colour | tuple[Point, ...]:
    """Return the colour that the bot prefers in this position.

    If it is about even and `may_add` is set, return a white and a black stone to add instead.
    """
    share = share_of(limits, 2 if may_add else 1)
    lead = chance(judge, position, share, stop) - 0.5
    if may_add and abs(lead) < _TOO_CLOSE and not stop.is_set():
        return balanced_stones(judge, position, 2, rng, share, stop)
    return position.to_move if lead >= 0 else position.to_move.other


def continue_opening(
    judge: Estimator, position: Position, total: int, rng: Random, limits: Limits, stop: Event
) -> tuple[Point, ...]:
    """Return balanced stones, in playing order, that bring the board up to `total` stones."""
    if (missing := total - position.stones.placed) <= 0:
        return ()
    return balanced_stones(judge, position, missing, rng, share_of(limits, 1), stop)


def share_of(limits: Limits, parts: int) -> Limits:
    """Return the limits for one of `parts` equal shares of an opening step.

    Without a time they count nodes, so that a level opens alike on every machine.
    """
    if limits.seconds is None:
        return replace(limits, nodes=max(1, (limits.nodes or _USUAL_NODES) // parts))
    nodes = limits.nodes and max(1, limits.nodes // parts)
    return replace(limits, seconds=min(limits.seconds, _MOST_SECONDS) / parts, nodes=nodes)
