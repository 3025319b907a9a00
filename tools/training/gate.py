"""The match that a candidate must win to replace the weights."""

from collections.abc import Iterable
from random import Random

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position, Rule, Rules
from tools.training.selfplay import level_opening, think

_BOARDS = Rules(), Rules(), Rules(rule=Rule.RENJU)
_LEVEL = 120
_LONGEST = 120


def score_of(candidate: bytes, holder: bytes, openings: Iterable[int], nodes: int) -> float:
    """The candidate's share of the points. It plays each opening from both sides."""
    points: list[float] = []
    for number in openings:
        rules = _BOARDS[number % len(_BOARDS)]
        ours, theirs = (Searcher(rules, 1, bytearray(weights)) for weights in (candidate, holder))
        stones = level_opening(theirs, Random(number), nodes, _LEVEL)
        points += _game(stones, ours, theirs, nodes), 1 - _game(stones, theirs, ours, nodes)
    return sum(points) / len(points)


def _game(stones: list[int], black: Searcher, white: Searcher, nodes: int) -> float:
    """Black's points. A proved win ends the game."""
    for searcher in black, white:
        searcher.load(Position.empty(searcher.rules))
        for stone in stones:
            searcher.board.play(stone)
    for ply in range(len(stones), _LONGEST):
        score, (move, *_) = think(white if ply % 2 else black, nodes)
        if abs(score) >= c.PROVED:
            return float((score > 0) != ply % 2)
        black.board.play(move)
        white.board.play(move)
    return 0.5
