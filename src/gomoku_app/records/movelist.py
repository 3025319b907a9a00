"""Move lists, such as `h8 i9 j10` or `h8i9j10`."""

import re

from gomoku_app.game import GomokuError, Position, Record, Rules
from gomoku_app.game.notation import parse_move
from gomoku_app.records.problems import RecordProblem

_WORD = re.compile(r"pass|[a-z][0-9]+|[^\s,]+", re.IGNORECASE)


def read(text: str, rules: Rules) -> Record:
    position, moves = Position.empty(rules), []
    for number, word in enumerate(_WORD.findall(text), 1):
        try:
            moves.append(parse_move(word, rules))
            position = position.place(moves[-1], position.to_move)
        except GomokuError as cause:
            raise GomokuError(RecordProblem.BAD_MOVE, number=number, cause=cause) from None
    return Record.of_moves(Position.empty(rules), moves)
