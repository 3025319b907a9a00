"""Games turned into what the fitting needs: which weights count where, and the right answers."""

from array import array
from typing import NamedTuple

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position
from tools.training.selfplay import Turn

_HINDSIGHT = 0.75  # How much of a position's worth is taken from the one after it.


class Samples(NamedTuple):
    """Positions, each with a run of rows in the arrays that follow its sizes."""

    value_sizes: np.ndarray
    value_weights: np.ndarray  # An index into the weights,
    value_times: np.ndarray  # and how many times that weight counts.
    chances: np.ndarray
    move_sizes: np.ndarray
    move_weights: np.ndarray  # Four indexes for each move. The best move comes first.


def samples_of(games: list[list[Turn]], searcher: Searcher) -> Samples:
    values, chances, moves = [], [], []
    searcher.budget.allow(2**60)
    for game in games:
        searcher.load(Position.empty(searcher.rules))
        last_two = [c.NO_POINT, c.NO_POINT]
        for turn, chance in zip(game, _chances(game), strict=True):
            pressure = searcher.judge.pressure()
            if turn.best and pressure < c.FORCED and not searcher.alphabeta.fours.win(c.MOST_PLIES):
                prospects = np.frombuffer(array("i", searcher.board.prospects), np.int32)
                ours_first = prospects.reshape(2, -1)[:: -1 if searcher.board.side else 1]
                if pressure < c.THREATENED:
                    values.append(_value_row(ours_first, searcher))
                    chances.append(chance)
                if turn.score > -c.DECISIVE:
                    points = _moves(searcher, pressure, turn.best)
                    moves.append(_move_rows(ours_first, points, pressure, last_two))
            searcher.board.play(turn.played)
            last_two = [turn.played, last_two[0]]
    return Samples(
        np.array([len(weights) for weights, _ in values]),
        np.concatenate([weights for weights, _ in values]).astype(np.int16),
        np.concatenate([times for _, times in values]).astype(np.int16),
        np.array(chances),
        np.array([len(rows) for rows in moves]),
        np.concatenate(moves).astype(np.int16),
    )


def _chances(game: list[Turn]) -> list[float]:
    """For the side to move: its score, corrected by what followed when the best move was played."""
    chances: list[float] = []
    for turn in reversed(game):
        chance = 0.5 + 0.5 * np.tanh(turn.score / c.SCORE_UNIT / 2)
        if chances and turn.played == turn.best and abs(turn.score) < c.PROVED:
            chance += _HINDSIGHT * (1 - chances[-1] - chance)
        chances.append(chance)
    return chances[::-1]


def _value_row(prospects: np.ndarray, searcher: Searcher) -> tuple[np.ndarray, np.ndarray]:
    sides, points = np.nonzero(prospects >> c.THREAT_SHIFT)
    kinds = prospects[sides, points] >> c.KIND_SHIFT & c.KIND_MASK
    counted = [
        c.COUNT_VALUES
        + (side * c.THREATS + threat) * c.COUNTED
        + min(searcher.board.count(searcher.board.side ^ side, threat), c.COUNTED - 1)
        for side in range(2)
        for threat in range(c.MAKES_THREE, c.MAKES_OPEN_FOUR)
    ]
    return np.unique(np.concatenate([kinds * c.ROW + sides, counted]), return_counts=True)


def _moves(searcher: Searcher, pressure: int, best: int) -> np.ndarray:
    searcher.moves.list_replies(0, pressure, c.MAKES_TWO)
    listed = [searcher.moves.pick(0) for _ in range(searcher.moves.left(0))]
    return np.array([best, *(point for point in listed if point != best)])


def _move_rows(
    prospects: np.ndarray, points: np.ndarray, pressure: int, last_two: list[int]
) -> np.ndarray:
    made, spoilt = (prospects[:, points] >> c.KIND_SHIFT & c.KIND_MASK) * c.ROW
    column = c.MOVE_SCORES + 2 * pressure
    rows = [made + column, spoilt + column + 1]
    for age, last in enumerate(last_two):
        up = np.minimum(abs(points // c.STRIDE - last // c.STRIDE), c.FAR)
        across = np.minimum(abs(points % c.STRIDE - last % c.STRIDE), c.FAR)
        rows.append(c.NEARNESS_SCORES + age * c.NEARNESSES + up * (c.FAR + 1) + across)
    return np.stack(rows, axis=1)
