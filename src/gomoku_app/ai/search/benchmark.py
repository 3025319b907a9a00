"""Fixed positions searched to a fixed depth. The node count changes only when the search does."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gomoku_app.ai.search.allowance import ENDLESS
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.notation import parse_move

GAMES = (
    (Rules(), "h8i9"),
    (Rules(), "h8i9g9i7i8j8k7"),
    (Rules(), "d4e6f4e4e5g3c6f6"),
    (Rules(), "h8h9j9i8g10j7k6i9i7j6"),
    (Rules(20, 20), "k11l12j13m11"),
    (Rules(rule=Rule.STANDARD), "h8g9j8i9f9"),
    (Rules(rule=Rule.RENJU), "h8i9j6g9h9h7"),
    (Rules(rule=Rule.CARO), "h8i9i7g9"),
)
_MEMORY_MB = 16


class Speed(NamedTuple):
    nodes: int
    seconds: float


def positions() -> Iterator[Position]:
    for rules, moves in GAMES:
        position = Position.empty(rules)
        for name in re.findall(r"[a-z]\d+", moves):
            position = position.play(parse_move(name, rules))
        yield position


def measure(plies: int, clock: Callable[[], float]) -> Speed:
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
