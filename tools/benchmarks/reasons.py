"""Count how many of the coach's reasons are generic, in games between mixed levels."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from threading import Event

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.analysis import Analyst
from gomoku_app.coach.adviser import Adviser, nodes_for
from gomoku_app.coach.reasons import reason_for
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.text.reasons import why

_OPENING = 6  # Stones.
_SAMPLED = 0.25


def positions(rng: Random) -> Iterator[Position]:
    """Yield positions from games between levels at most one apart, a quarter of them Renju."""
    while True:
        level = rng.randint(2, 17)
        bots = {c: make_bot(level + rng.randint(-1, 1), rng.getrandbits(32)) for c in Colour}
        position = Position.empty(Rules(rule=Rule.RENJU if rng.random() < 0.25 else Rule.FREESTYLE))
        while not position.outcome:
            if position.stones.placed >= _OPENING and rng.random() < _SAMPLED:
                yield position
            move = bots[position.to_move].decide(position, Limits(), Event()).move
            position = position.play(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--time", type=float, default=0.15, help="as for the computer's move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print each reason")
    options = parser.parse_args()
    adviser = Adviser(Analyst(seed=0, memory_mb=8), nodes_for(options.time), Event())
    ideas, generic = Counter[str](), 0
    for position in islice(positions(Random(options.seed)), options.count):
        reason = reason_for(adviser, position, adviser.evaluate(position, 0.6))
        ideas[reason.motive] += 1
        generic += reason.is_generic
        if options.show:
            print(f"{position.stones.placed:3} {'generic ' * reason.is_generic}{why(reason)}")
    print(*(f"{idea} {count}" for idea, count in ideas.most_common()), sep=", ")
    print(f"Generic: {generic} of {options.count}, {generic / options.count:.1%}")


if __name__ == "__main__":
    main()
