"""Games turned into what the fitting needs: which weights count where, and the right answers."""

from collections.abc import Iterator
from math import tanh

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import ENDLESS
from gomoku_app.ai.search.searcher import Searcher
from tools.training.gradients import compiled
from tools.training.selfplay import Game

_HINDSIGHT = 0.75  # How much of a position's worth is taken from the one after it.
_LARGEST_SAMPLE = 32 * c.MOST_MOVES
_EVERY_POINT = b"\1" * c.POINTS


def samples_of(games: list[Game], searcher: Searcher) -> Iterator[bytes]:
    """As `gradients.c` reads them. Positions that the search settles by fours are left out."""
    board, sample = searcher.board, np.zeros(_LARGEST_SAMPLE, np.uint8)
    arrays = sample, np.frombuffer(board.prospect_bytes), np.frombuffer(board.view_bytes)
    addresses, write = [array.ctypes.data for array in arrays], compiled().write_sample
    searcher.budget.allow(ENDLESS)
    for game in games:
        board.clear()
        last_two = c.NO_POINT, c.NO_POINT
        for turn, chance in zip(game, _chances(game), strict=True):
            pressure = searcher.judge.pressure()
            if turn.best and pressure < c.FORCED and not searcher.alphabeta.fours.win(c.MOST_PLIES):
                # Nothing is learnt from the moves of a lost game.
                best = turn.best if turn.score > -c.DECISIVE else c.NO_POINT
                facts = board.side, searcher.network.situation(pressure)
                candidates = _answers(searcher) if pressure == c.THREATENED else _EVERY_POINT
                size = write(*addresses, *facts, candidates, best, *last_two, chance)
                yield sample[:size].tobytes()
            board.play(turn.played)
            last_two = turn.played, last_two[0]


def _chances(game: Game) -> list[float]:
    """For the side to move: its score, corrected by what followed when the best move was played."""
    chances: list[float] = []
    for turn in reversed(game):
        chance = 0.5 + 0.5 * tanh(turn.score / c.SCORE_UNIT / 2)
        if chances and turn.played == turn.best and abs(turn.score) < c.PROVED:
            chance += _HINDSIGHT * (1 - chances[-1] - chance)
        chances.append(chance)
    return chances[::-1]


def _answers(searcher: Searcher) -> bytes:
    marks = bytearray(c.POINTS)
    for point in searcher.candidates():
        marks[point] = 1
    return bytes(marks)
