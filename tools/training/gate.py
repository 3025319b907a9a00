"""The sequential test that new weights must pass to replace the best ones."""

from collections.abc import Iterator
from itertools import count
from random import Random

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.arena.statistics import SequentialTest
from gomoku_app.game import Position
from tools.training.selfplay import BOARDS, LONGEST_GAME, balanced_opening, think

TEST = SequentialTest(low=0, high=15)
_BALANCE = 120


def play_pairs(
    candidate: bytes, holder: bytes, nodes: int, seed: int, first: int = 0
) -> Iterator[float]:
    """Yield the candidate's mean score in each pair of games, from pair number `first` on.

    A pair is one opening, played with both colours. Its seed is none that self-play uses.
    """
    for number in count(first):
        rules, rng = BOARDS[number % len(BOARDS)], Random(f"test {seed} {number}")
        stones = balanced_opening(Searcher(rules, 1, bytearray(holder)), rng, nodes, _BALANCE)
        scores = [
            _black_score(stones, *(Searcher(rules, 1, bytearray(each)) for each in sides), nodes)
            for sides in ((candidate, holder), (holder, candidate))
        ]
        yield (scores[0] + 1 - scores[1]) / 2


def _black_score(stones: list[int], black: Searcher, white: Searcher, nodes: int) -> float:
    """Play a game from these stones until a win is proved, and return Black's score."""
    for searcher in black, white:
        searcher.load(Position.empty(searcher.rules))
        for stone in stones:
            searcher.board.play(stone)
    for ply in range(len(stones), LONGEST_GAME):
        score, (move, *_) = think(white if ply % 2 else black, nodes)
        if abs(score) >= c.PROVED:
            return float((score > 0) != ply % 2)
        black.board.play(move)
        white.board.play(move)
    return 0.5
