"""Make the built-in opening book, `books/openings.jsonl`, with our own search.

Each position gets a fresh search of a fixed number of nodes, so a run repeats exactly. It takes
about six minutes of one core.

    python tools/make_book.py src/gomoku_app/books/openings.jsonl
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event

from gomoku_app.ai import Limits, openings
from gomoku_app.ai.analyser import Analysis, OwnAnalyser
from gomoku_app.ai.analysis import Analyst
from gomoku_app.game import Move, Position, Rule, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.notation import names_of
from gomoku_app.game.position import play_all

NODES_FOR_FOURTH, NODES_FOR_FIFTH = 400_000, 250_000
# Taraguchi-10 lets Black offer ten fifth moves, so Renju needs as many.
FOURTH_MOVES = {Rule.RENJU: 5, Rule.FREESTYLE: 3}
FIFTH_MOVES = {Rule.RENJU: 10, Rule.FREESTYLE: 4}
SWAP2_STARTS = 12
LONGEST_LINE = 6


def search(rules: Rules, moves: Sequence[Move], count: int, nodes: int) -> Analysis:
    """Return the best `count` moves after these."""
    found: list[Analysis] = []
    position = play_all(Position.empty(rules), moves)
    analyser = OwnAnalyser(Analyst(0))
    analyser.analyse(position, count, Limits(nodes=nodes), Event(), found.append)
    return found[-1]


def row(rules: Rules, moves: Sequence[Move], analysis: Analysis) -> str:
    """Return a position and its best moves as one line of the file."""
    best = [
        [names_of(each.line[:LONGEST_LINE]), round(each.chance or 0, 3), each.win_in]
        for each in analysis.candidates
    ]
    facts = {"rule": rules.rule, "moves": names_of(moves), "depth": analysis.depth, "best": best}
    return json.dumps(facts, separators=(",", ":"))


def rows() -> Iterator[str]:
    """Yield each start with its best fourth moves, and each of those with its best fifth moves."""
    for rules in (Rules(rule=Rule.RENJU), Rules()):
        starts = [opening.stones(rules) for opening in NAMED_OPENINGS.values()]
        starts += [each for each in openings.shipped(rules) if len(each) == 3][:SWAP2_STARTS]
        for start in starts:
            fourths = search(rules, start, FOURTH_MOVES[rules.rule], NODES_FOR_FOURTH)
            yield row(rules, start, fourths)
            for fourth in fourths.candidates:
                moves = (*start, fourth.line[0])
                fifths = search(rules, moves, FIFTH_MOVES[rules.rule], NODES_FOR_FIFTH)
                yield row(rules, moves, fifths)


if __name__ == "__main__":
    with Path(sys.argv[1]).open("w", encoding="ascii") as file:
        for line in rows():
            print(line, file=file, flush=True)
