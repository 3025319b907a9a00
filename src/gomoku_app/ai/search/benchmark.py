"""The work of `gomoku bench`: fixed positions searched to a fixed depth."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gomoku_app.ai.search.allowance import ENDLESS
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.game.position import play_all

GAMES = (
    (Rules(), "h8 i9"),
    (Rules(), "h8 i9 g9 i7 i8 j8 k7"),
    (Rules(), "d4 e6 f4 e4 e5 g3 c6 f6"),
    (Rules(), "h8 h9 j9 i8 g10 j7 k6 i9 i7 j6"),
    (Rules(20, 20), "k11 l12 j13 m11"),
    (Rules(rule=Rule.STANDARD), "h8 g9 j8 i9 f9"),
    (Rules(rule=Rule.RENJU), "h8 i9 j6 g9 h9 h7"),
    (Rules(rule=Rule.CARO), "h8 i9 i7 g9"),
)
_MEMORY_MB = 16


class Speed(NamedTuple):
    nodes: int
    seconds: float


def positions() -> Iterator[Position]:
    for rules, moves in GAMES:
        yield play_all(Position.empty(rules), parse_points(moves, rules))


def measure(plies: int, clock: Callable[[], float]) -> Speed:
    """Search every position to `plies`, and return the nodes and seconds that it took.

    The number of nodes is the search's signature: it changes only when the search's behaviour does.
    """
    nodes, seconds = 0, 0.0
    for position in positions():
        searcher = Searcher(position.rules, _MEMORY_MB)
        searcher.load(position)
        searcher.budget.allow(ENDLESS)
        began = clock()
        list(searcher.deepen(1, plies))
        seconds += clock() - began
        nodes += searcher.budget.nodes
    return Speed(nodes, seconds)
