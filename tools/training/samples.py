"""Turns games into samples: positions as the network sees them, with the answers to learn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import tanh
from typing import NamedTuple

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher, index_of
from gomoku_app.game import Rules
from gomoku_app.game.symmetry import symmetries
from tools.training.games import Game
from tools.training.selfplay import has_win_by_fours

SYMMETRIES = 8
_LAMBDA = 0.75  # Of TD(lambda): how much of a position's value is taken from the next one.
_DISTANCES = [far for far in range(-c.MESSAGE_RANGE, c.MESSAGE_RANGE + 1) if far]
_OFFSETS = np.outer([1, c.STRIDE, c.STRIDE + 1, c.STRIDE - 1], _DISTANCES).flatten()
_FIRST_ROWS = np.array([0] * 4 + [c.LINES] * 4, np.intc)  # Diagonals have rows of their own.


class Sample(NamedTuple):
    """A position of a game. Its values are expected scores of the side to move, from 0 to 1."""

    rules: Rules
    moves: np.ndarray  # Of the whole game, which its samples share.
    ply: int  # How many of them have been played.
    best: int  # NO_POINT in a lost position, whose moves teach nothing.
    searched: float  # The search's value, corrected by the searches that followed.
    result: float  # The game's result, or the search's value just before the next random move.


class Inputs(NamedTuple):
    """Some positions for the network. Their empty points near stones are in one long list."""

    situations: np.ndarray  # For each position.
    best: np.ndarray  # For each position: the best move as a point of the board, or NO_POINT.
    owners: np.ndarray  # For each point: the number of its position.
    points: np.ndarray  # For each point: where it is on the board.
    lines: np.ndarray  # For each point: its four lines' rows, the mover's and the opponent's.
    kinds: np.ndarray  # For each point: the rows for its best two shapes, likewise.
    neighbours: np.ndarray  # For each point: those on its lines, as places in the list or its end.
    nearness: np.ndarray  # For each point: its distances from the last move and the one before.
    is_candidate: np.ndarray  # For each point: whether the search would list it as a move.


def samples_of(game: Game, rules: Rules) -> Iterator[Sample]:
    """Yield the game's positions, but for those that the search settles without the network."""
    searcher, moves = _searcher(rules), np.array([turn.played for turn in game], np.int16)
    searcher.board.clear()
    values = zip(game, _values(game, _LAMBDA), _values(game, 1), strict=True)
    for ply, (turn, searched, result) in enumerate(values):
        if turn.best and searcher.judge.pressure() < c.FORCED and not has_win_by_fours(searcher):
            best = turn.best if turn.score > -c.DECISIVE else c.NO_POINT
            yield Sample(rules, moves, ply, best, searched, result)
        searcher.board.play(turn.played)


def _values(game: Game, share: float) -> list[float]:
    """Return each position's TD(lambda) value, with `share` as lambda. A random move cuts it."""
    values: list[float] = []
    for turn in reversed(game):
        value = 0.5 + 0.5 * tanh(turn.score / c.SCORE_UNIT / 2)
        if turn.played == turn.best and abs(turn.score) < c.PROVED:
            following = 1 - values[-1] if values else 0.5  # An unfinished game is a draw.
            value += share * (following - value)
        values.append(value)
    return values[::-1]


def inputs_of(samples: Sequence[Sample], turns: Iterable[int]) -> Inputs:
    """Replay the samples, each under the symmetry that `turns` numbers, and read their boards."""
    count = len(samples)
    prospects = np.empty((count, 2, c.POINTS), np.intc)
    views = np.empty((count, c.POINTS, 4), np.intc)
    is_candidate = np.ones((count, c.POINTS), bool)
    facts = []
    for number, (sample, turn) in enumerate(zip(samples, turns, strict=True)):
        searcher, images = _searcher(sample.rules), _images(sample.rules)[turn]
        board, moves = searcher.board, images[sample.moves[: sample.ply]].tolist()
        board.clear()
        for move in moves:
            board.play(move)
        prospects[number] = np.frombuffer(board.prospect_bytes, np.intc).reshape(2, -1)
        views[number] = np.frombuffer(board.view_bytes, np.intc).reshape(-1, 4)
        if (pressure := searcher.judge.pressure()) == c.THREATENED:
            is_candidate[number] = False
            is_candidate[number, searcher.candidates()] = True
        situation = searcher.network.situation(pressure)
        facts.append((situation, images[sample.best], board.side, moves[-1], moves[-2]))
    situations, best, sides, last, before_last = np.array(facts).T

    is_near = (prospects[:, 0] | prospects[:, 1]) >> c.THREAT_SHIFT != 0
    cells = np.flatnonzero(is_near)
    owners, points = np.divmod(cells, c.POINTS)
    places = np.full(count * c.POINTS, len(cells), np.intc)
    places[cells] = np.arange(len(cells))
    mover = sides.astype(np.uint32)[owners]
    ours, theirs = (
        prospects.take((2 * owners + side) * c.POINTS + points) for side in (mover, mover ^ 1)
    )
    # The mover's half of each view is put first.
    views, shift = views.reshape(-1, 4).take(cells, axis=0).view(np.uint32), 16 * mover[:, None]
    halves = (views >> shift | views << shift).view(np.uint16)
    return Inputs(
        situations,
        np.where((is_near & is_candidate)[np.arange(count), best], best, c.NO_POINT),
        owners,
        points,
        lines=halves // c.ROW + _FIRST_ROWS,
        kinds=np.stack([ours, theirs], 1) >> c.KIND_SHIFT & c.KIND_MASK,
        neighbours=places.take(cells[:, None] + _OFFSETS),
        nearness=np.stack([_nearness(points, move[owners]) for move in (last, before_last)], 1),
        is_candidate=is_candidate.take(cells),
    )


def _nearness(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    rows = abs(points // c.STRIDE - others // c.STRIDE)
    columns = abs(points % c.STRIDE - others % c.STRIDE)
    return np.minimum(rows, c.FAR) * (c.FAR + 1) + np.minimum(columns, c.FAR)


@cache
def _searcher(rules: Rules) -> Searcher:
    return Searcher(rules, 0)


@cache
def _images(rules: Rules) -> np.ndarray:
    """Return, for each symmetry of the board, the point that each point is moved to."""
    images = np.full((SYMMETRIES, c.POINTS), c.NO_POINT)
    for image, transform in zip(images, symmetries(rules), strict=True):
        for point in rules.points():
            image[index_of(point)] = index_of(transform(point))
    return images
