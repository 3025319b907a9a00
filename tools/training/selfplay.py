"""Quick games of the search against itself, from random openings that it thinks are level."""

from random import Random
from typing import NamedTuple

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher, index_of
from gomoku_app.ai.search.verifier import ScoredLine
from gomoku_app.game import Point, Position

_LEVEL = 250
# The share of moves drawn from the likely ones. Most positions in a search follow such a move, and
# a network that has seen only good play takes any attack for a sign of strength.
_SLIPS = 0.25
_LIKELY = 8
_LONGEST = 110
_CROWDED = 0.25  # The share of games that start from a crowd of stones, rich in tactics and fouls.


class Turn(NamedTuple):
    played: int
    best: int  # NO_POINT in the opening.
    score: int


Game = list[Turn]


def think(searcher: Searcher, nodes: int) -> ScoredLine:
    searcher.table.new_search()
    searcher.budget.allow(nodes)
    for (best,) in searcher.deepen():
        if abs(best.score) >= c.PROVED:
            break
    return best


def scatter(searcher: Searcher, rng: Random, count: int, spread: int) -> list[int]:
    """Stones close together anywhere on the board, with no open three. They are left on it."""
    rules, board = searcher.rules, searcher.board
    searcher.load(Position.empty(rules))
    middle = Point(rng.randrange(1, rules.width - 1), rng.randrange(1, rules.height - 1))
    near = [index_of(point) for point in rules.points() if point.distance(middle) <= spread]
    stones: list[int] = []
    for point in rng.sample(near, len(near)):
        if len(stones) < count and board.threat(board.side, point) < c.MAKES_THREE:
            board.play(point)
            stones.append(point)
    return stones


def level_opening(searcher: Searcher, rng: Random, nodes: int, within: int) -> list[int]:
    while True:
        stones = scatter(searcher, rng, rng.randint(2, 7), rng.randint(2, 4))
        if searcher.judge.pressure() == c.CALM and all(
            abs(think(searcher, budget).score) < within * slack
            for budget, slack in ((nodes // 16, 2), (nodes, 1))
        ):
            return stones


def play_game(searcher: Searcher, rng: Random, nodes: int) -> Game:
    if rng.random() < _CROWDED:
        stones = scatter(searcher, rng, rng.randint(8, 24), rng.randint(3, 4))
    else:
        stones = level_opening(searcher, rng, nodes, _LEVEL)
    turns = [Turn(stone, c.NO_POINT, 0) for stone in stones]
    while len(turns) < _LONGEST and not searcher.judge.plies_to_five(True):
        candidates = searcher.candidates()
        if not candidates:
            break
        score, (best, *_) = think(searcher, nodes if len(candidates) > 1 else nodes // 8)
        slips = rng.random() < _SLIPS and abs(score) < c.DECISIVE
        turns.append(Turn(rng.choice(candidates[:_LIKELY]) if slips else best, best, score))
        searcher.board.play(turns[-1].played)
    return turns
