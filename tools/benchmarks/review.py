"""Time the review of 40-move games, and compare its findings with those of a longer one."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from threading import Event

from gomoku_app.ai import Limits, make_bot
from gomoku_app.coach.adviser import nodes_for
from gomoku_app.coach.mistakes import MistakeKind
from gomoku_app.coach.review import Review
from gomoku_app.coach.reviewer import SECONDS_A_MOVE, complete
from gomoku_app.game import Move, Position, Record, Rules

MOVES = 40


def games() -> Iterator[Record]:
    """Yield the first 40 moves of long games, by turns of `classic` and of `expert`."""
    start, level = Position.empty(Rules()), "classic"
    for seed in count():
        bot, position, moves = make_bot(level, seed), start, list[Move]()
        while len(moves) < MOVES and not position.outcome:
            moves.append(bot.decide(position, Limits(), Event()).move)
            position = position.play(moves[-1])
        if len(moves) == MOVES:
            yield Record.of_moves(start, moves)
            level = "expert" if level == "classic" else "classic"


def reviewed(record: Record, seconds: float) -> Review:
    return complete(Review.begin(record), nodes_for(seconds), Event())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--longer", type=float, help="compare with a review so many times as long")
    options = parser.parse_args()
    wall, processor, found, confirmed = [], [], Counter[MistakeKind](), Counter[MistakeKind]()
    for _, record in zip(range(options.games), games(), strict=False):
        began = time.perf_counter(), time.process_time()
        review = reviewed(record, SECONDS_A_MOVE)
        wall.append(time.perf_counter() - began[0])
        processor.append(time.process_time() - began[1])
        found.update(mistake.kind for mistake in review.mistakes)
        if options.longer:
            longer = {m.number for m in reviewed(record, SECONDS_A_MOVE * options.longer).mistakes}
            confirmed.update(m.kind for m in review.mistakes if m.number in longer)
    for name, times in (("wall", wall), ("processor", processor)):
        print(f"{name} time: median {statistics.median(times):.1f} s, most {max(times):.1f} s")
    for kind in MistakeKind:
        also = f", of which the longer review also flags {confirmed[kind]}" * bool(options.longer)
        print(f"{kind}: {found[kind]}{also}")


if __name__ == "__main__":
    main()
