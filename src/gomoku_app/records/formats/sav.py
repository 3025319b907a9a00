"""Yixin's .sav: the height, the width and the number of moves, then `row column` for each.

Before May 2015 the first two numbers were the size and the rule.
"""

import re
from collections.abc import Iterator

from gomoku_app.game import GomokuError, Point, Position, Record, Rule
from gomoku_app.records.reader import Reader, ReadProblem, not_a_move, on_line
from gomoku_app.records.replay import UNSTATED

SIGN = re.compile(r"\A\s*+(?:[0-9]{1,3}[ \t]*+\n\s*+){3}(?:[0-9]++[ \t]++[0-9]++\s|\Z)")
_MOVE = re.compile(r"([0-9]{1,4})\s+([0-9]{1,4})")
_OLD_RULES = {0: Rule.FREESTYLE, 1: Rule.STANDARD, 2: Rule.RENJU}  # No board is this narrow.


def read(reader: Reader) -> Iterator[Record]:
    """Yield the one game of a Yixin file."""
    numbered = enumerate(map(str.strip, reader.text.split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line]
    height, width, count = (int(line) for _, line in lines[:3])
    rule = _OLD_RULES.get(width)
    rules, moves = reader.board((height if rule else width, height)), []
    for number, line in lines[3 : 3 + count]:
        with on_line(number):
            if not (found := _MOVE.fullmatch(line)):
                raise not_a_move(line)
            moves.append(Point(int(found[2]), rules.height - 1 - int(found[1])))
            rules.check_on_board(moves[-1], name=line)
    for number, line in lines[3 + count :]:
        reader.skip(number, line)
    if len(moves) < count:
        reader.warn(GomokuError(ReadProblem.CUT_SHORT))
    yield reader.finish(Record.of_moves(Position.empty(rules), moves), [rule] if rule else UNSTATED)
