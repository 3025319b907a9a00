"""Checks the search's chances against games between equals, and fits `CHANCE_UNIT` to them.

python -m tools.benchmarks.chances
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from math import log
from random import Random
from statistics import fmean

from gomoku_app.ai.analysis import CHANCE_UNIT, chance_of
from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from tools.training.selfplay import BOARDS, LONGEST_GAME, balanced_opening, think

_WIDEST_LEAD = 400  # In an opening, so that the games are not all even.
_BANDS = (0.5, 0.55, 0.65, 0.75, 0.85, 0.95, 1)


def scores_and_results(number: int, nodes: int) -> Iterator[tuple[int, float]]:
    """Play one game. For each undecided position, yield the leader's score and their result."""
    searcher, scores, result = Searcher(BOARDS[number % len(BOARDS)], 2), [], 0.5
    stones = balanced_opening(searcher, Random(f"chances {number}"), nodes // 8, _WIDEST_LEAD)
    for ply in range(len(stones), LONGEST_GAME):
        score, (move, *_) = think(searcher, nodes)
        for_black = -score if ply % 2 else score
        if abs(score) >= c.PROVED:
            result = float(for_black > 0)
            break
        if abs(score) < c.DECISIVE:
            scores.append(for_black)
        searcher.board.play(move)
    for score in scores:
        yield (score, result) if score >= 0 else (-score, 1 - result)


def log_loss(found: list[tuple[int, float]], unit: int) -> float:
    """Return how badly the chances would foretell the results with this unit."""
    chances = ((min(chance_of(score * CHANCE_UNIT / unit), 0.9999), won) for score, won in found)
    return -fmean(won * log(chance) + (1 - won) * log(1 - chance) for chance, won in chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=10_000)
    options = parser.parse_args()
    found = [each for n in range(options.games) for each in scores_and_results(n, options.nodes)]
    best = min(range(50, 500, 5), key=lambda unit: log_loss(found, unit))
    print(f"{len(found):,} positions. The unit is {CHANCE_UNIT}, and {best} fits them best.")
    for low, high in pairwise(_BANDS):
        band = [(chance_of(score), won) for score, won in found if low <= chance_of(score) < high]
        if band:
            said, scored = map(fmean, zip(*band, strict=True))
            print(f"{len(band):6} positions: said {said:.1%}, scored {scored:.1%}")


if __name__ == "__main__":
    main()
