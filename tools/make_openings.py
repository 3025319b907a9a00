"""Print balanced 15x15 freestyle openings, no two alike.

python tools/make_openings.py > src/gomoku_app/ai/openings.txt
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random
from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.ai.openings import OpeningStones, chance, match_opening, small_analyst
from gomoku_app.game import Position, Rules
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form

_RULES = Rules()
_TOLERANCE = 0.05  # Of the expected score, either side of a half.


def balanced(rng: Random, nodes: int) -> Iterator[OpeningStones]:
    """Yield balanced openings, no two alike. Each is chosen with `nodes`, then searched again."""
    seen, limits = set(), Limits(seconds=3600, nodes=nodes)
    while True:
        opening = match_opening(_RULES, rng, limits, Event())
        if (form := normal_form(opening[::2], opening[1::2], _RULES)) not in seen:
            seen.add(form)
            position = play_all(Position.empty(_RULES), opening)
            if abs(chance(small_analyst(rng), position, limits, Event()) - 0.5) <= _TOLERANCE:
                yield opening


def main() -> None:
    parser = argparse.ArgumentParser(description="Print balanced 15x15 freestyle openings.")
    parser.add_argument("--count", type=int, default=128)
    parser.add_argument("--nodes", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    for opening in islice(balanced(Random(options.seed), options.nodes), options.count):
        print(*opening, flush=True)


if __name__ == "__main__":
    main()
