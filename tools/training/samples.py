"""Games turned into what the fitting needs: which weights count where, and the right answers."""

from typing import NamedTuple

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import ENDLESS
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position
from tools.training.selfplay import Turn

_HINDSIGHT = 0.75  # How much of a position's worth is taken from the one after it.
UNLISTED = 255
ROWS_A_POINT = 10  # For each colour, one for each line and one for the kind.


class Samples(NamedTuple):
    # For each position:
    sizes: np.ndarray  # How many points have features. The best move is the first.
    situations: np.ndarray
    chances: np.ndarray
    # For each of those points:
    rows: np.ndarray  # Those of the side to move, and then the other's.
    nearnesses: np.ndarray  # To the last two moves. UNLISTED if it is no candidate.


def samples_of(games: list[list[Turn]], searcher: Searcher) -> Samples:
    board, network, found = searcher.board, searcher.network, []
    searcher.budget.allow(ENDLESS)
    for game in games:
        searcher.load(Position.empty(searcher.rules))
        last_two = [c.NO_POINT, c.NO_POINT]
        for turn, chance in zip(game, _chances(game), strict=True):
            pressure = searcher.judge.pressure()
            if turn.best and pressure < c.FORCED and not searcher.alphabeta.fours.win(c.MOST_PLIES):
                points, rows = inputs_of(board, turn.best)
                found.append((
                    [len(points)],
                    [network.situation(pressure)],
                    [chance],
                    rows,
                    _nearnesses(searcher, points, turn, last_two),
                ))  # fmt: skip
            board.play(turn.played)
            last_two = [turn.played, last_two[0]]
    types = np.int16, np.int8, np.float32, np.int16, np.uint8
    columns = zip(zip(*found, strict=True), types, strict=True)
    return Samples(*(np.concatenate(column).astype(kind) for column, kind in columns))


def inputs_of(board: SearchBoard, first: int) -> tuple[np.ndarray, np.ndarray]:
    """The points that have features, and their rows."""
    prospects = np.frombuffer(board.prospect_bytes, np.intc).reshape(2, c.POINTS)
    points = np.flatnonzero((prospects[0] | prospects[1]) >> c.THREAT_SHIFT)
    points = points[np.argsort(points != first, kind="stable")]
    views = np.frombuffer(board.view_bytes, np.intc).reshape(c.POINTS, 4)[points]
    kinds = (prospects[:, points, None] >> c.KIND_SHIFT & c.KIND_MASK) + c.KIND_ROWS // c.ROW
    lines = (views & 0xFFFF) // c.ROW, (views >> 16) // c.ROW
    us, them = board.side, board.side ^ 1
    return points, np.hstack([lines[us], kinds[us], lines[them], kinds[them]])


def _chances(game: list[Turn]) -> list[float]:
    """For the side to move: its score, corrected by what followed when the best move was played."""
    chances: list[float] = []
    for turn in reversed(game):
        chance = 0.5 + 0.5 * np.tanh(turn.score / c.SCORE_UNIT / 2)
        if chances and turn.played == turn.best and abs(turn.score) < c.PROVED:
            chance += _HINDSIGHT * (1 - chances[-1] - chance)
        chances.append(chance)
    return chances[::-1]


def _nearnesses(
    searcher: Searcher, points: np.ndarray, turn: Turn, last_two: list[int]
) -> np.ndarray:
    column, lasts = points[:, None], np.array(last_two)
    up = np.minimum(abs(column // c.STRIDE - lasts // c.STRIDE), c.FAR)
    across = np.minimum(abs(column % c.STRIDE - lasts % c.STRIDE), c.FAR)
    nearnesses = up * (c.FAR + 1) + across + (0, c.NEARNESSES)
    if turn.score <= -c.DECISIVE or turn.best not in points[:1]:
        nearnesses[:] = UNLISTED  # Nothing is learnt from the moves of a lost game.
    elif searcher.judge.pressure() == c.THREATENED:
        nearnesses[1:][~np.isin(points[1:], searcher.candidates())] = UNLISTED
    return nearnesses
