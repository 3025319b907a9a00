"""A puzzle's rating, measured by which levels solve it."""

from functools import cache
from threading import Event

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.analysis import Analyst, Verdict
from gomoku_app.ai.levels import LADDER
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Move, Position

_SOLVERS = LADDER[:18]  # The two above solve nearly all, and take long.
_TO_CHECK = Limits(nodes=5_000)
_SLOWER_BY = 4  # Plies. A level that wanders into a much longer win has not seen this one.


def rating_of(puzzle: Puzzle) -> int:
    """The rating at which as many levels would be expected to solve it as do."""
    analyst = Analyst(0, 2)

    @cache
    def still_wins(position: Position, move: Move, plies: int) -> bool:
        after = position.play(move)
        if after.outcome:
            return bool(after.outcome.winner)
        proof = analyst.defend(after, _TO_CHECK, Event())
        return proof.verdict is Verdict.WIN and -(proof.win_in or 0) < plies + _SLOWER_BY

    def solves(number: int) -> bool:
        """It must find a winning move at each step of the main line."""
        bot, position, line = make_bot(number, number), puzzle.position, puzzle.line
        if puzzle.is_defence:
            return bot.decide(position, Limits(), Event()).move in line
        for ply in range(0, len(line) - 1, 2):
            move = bot.decide(position, Limits(), Event()).move
            if move != line[ply] and not still_wins(position, move, len(line) - ply):
                return False
            position = position.play(line[ply]).play(line[ply + 1])
        return True

    solved = min(max(sum(solves(level.number) for level in _SOLVERS), 0.5), len(_SOLVERS) - 0.5)
    return min(range(10, 4000, 10), key=lambda rating: abs(_expected(rating) - solved))


@cache
def _expected(rating: int) -> float:
    return sum(1 / (1 + 10 ** ((rating - level.rating) / 400)) for level in _SOLVERS)
