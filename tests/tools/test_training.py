"""The trainer's network against the search's."""

from random import Random

import numba
import numpy as np
import pytest

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Position, Rule, Rules

numba.config.DISABLE_JIT = True  # Compiling takes longer than these few positions do.

from tools.training.fitting import Fitting  # noqa: E402
from tools.training.gradients import Parts, forwards  # noqa: E402
from tools.training.samples import inputs_of, samples_of  # noqa: E402
from tools.training.selfplay import play_game  # noqa: E402

RULES = Rules(9, 9, 5, Rule.RENJU)


@pytest.fixture(scope="module")
def game():
    return play_game(Searcher(RULES, 0), Random(1), 300)


@pytest.fixture
def fitting(game):
    fitting = Fitting(samples_of([game], Searcher(RULES, 0)))
    fitting.parts += np.random.default_rng(0).normal(0, 0.05, c.WEIGHTS)
    return fitting


def test_the_search_computes_what_was_fitted(game, fitting):
    searcher = Searcher(RULES, 0, bytearray(fitting.whole_numbers()))
    searcher.load(Position.empty(RULES))
    weights, features = Parts.of(fitting.weights()), np.empty((c.MOST_MOVES, c.ROW), np.float32)
    network, values = searcher.network, []
    for turn in game[:10]:
        searcher.board.play(turn.played)
        if (pressure := searcher.judge.pressure()) == c.FORCED:
            continue
        points, rows = inputs_of(searcher.board, c.NO_POINT)
        _, both, wanted = forwards(weights, rows, network.situation(pressure), features)
        values.append(weights.value[0] @ both * c.SCORE_UNIT)
        assert network.value(pressure) == pytest.approx(values[-1], abs=6)
        network.weigh_features(pressure)
        scores = features[: len(points)] @ wanted * c.MOVE_SCORE_UNIT
        assert [network.move_score(point) for point in points] == pytest.approx(scores, abs=4)
    assert max(map(abs, values)) > 40


@pytest.mark.parametrize(
    "part",
    [
        slice(0, c.SHAPES * c.ROW),
        slice(c.SHAPES * c.ROW, c.FIRST_MATRICES),
        slice(c.FIRST_MATRICES, c.WANTED_MATRICES),
        slice(c.WANTED_MATRICES, c.WEIGHTS),
    ],
)
def test_the_slopes_are_those_of_the_loss(fitting, part):
    chosen, step = np.arange(2), np.zeros_like(fitting.parts)
    slopes, before = fitting.slopes(chosen)
    step[part] = 0.002 * slopes[part] / np.linalg.norm(slopes[part])
    fitting.parts -= step
    _, after = fitting.slopes(chosen)
    assert before.total - after.total == pytest.approx(step @ slopes, rel=0.1)
