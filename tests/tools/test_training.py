"""The trainer's network against the search's, and the loop that it runs in."""

import shutil
from random import Random

import numpy as np
import pytest

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.game import Position, Rule, Rules
from tools.training import __main__ as training
from tools.training.fitting import Fitting
from tools.training.gate import score_of
from tools.training.samples import samples_of
from tools.training.selfplay import Turn, play_game

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="the trainer is partly C")

RULES = Rules(11, 11, 5, Rule.RENJU)
SHIPPED = WEIGHTS_FILE.read_bytes()


@pytest.fixture(scope="module")
def game():
    games = (play_game(Searcher(RULES, 0), Random(seed), 300) for seed in range(4))
    return max(games, key=lambda game: sum(abs(turn.score) in range(1, 600) for turn in game))


class Samples:
    def __init__(self, game):
        self.kept = [np.frombuffer(data, "B") for data in samples_of([game], Searcher(RULES, 0))]
        self.addresses = np.array([sample.ctypes.data for sample in self.kept])


def test_the_search_computes_what_was_fitted(game):
    """A chance of a half, and a move that is the likeliest, both show in the losses."""
    searcher, fitting, errors = Searcher(RULES, 0), Fitting(SHIPPED), []
    searcher.load(Position.empty(RULES))
    for count, turn in enumerate(game[:40]):
        if (pressure := searcher.judge.pressure()) < c.THREATENED and turn.best:
            searcher.moves.list_replies(0, pressure, c.MAKES_TWO)
            moves = [
                (searcher.moves.pick(0), searcher.moves.score / c.MOVE_SCORE_UNIT)
                for _ in range(searcher.moves.left(0))
            ]
            opening = [Turn(earlier.played, c.NO_POINT, 0) for earlier in game[:count]]
            if (samples := Samples([*opening, Turn(turn.played, moves[0][0], 0)])).kept:
                _, losses = fitting.slopes(samples.addresses)
                odds = searcher.network.value(pressure) / c.SCORE_UNIT
                share = np.logaddexp.reduce([score for _, score in moves]) - moves[0][1]
                errors.append(
                    (np.logaddexp(0, odds) - odds / 2 - losses.value, share - losses.moves)
                )
        searcher.board.play(turn.played)
    assert len(errors) > 5
    assert (np.abs(errors).mean(axis=0) < (0.02, 0.06)).all()


def test_a_fit_starts_from_the_very_weights_that_it_is_given():
    assert Fitting(SHIPPED).whole_numbers() == SHIPPED


@pytest.mark.parametrize(
    "part",
    [
        slice(0, c.SHAPES * c.ROW),
        slice(c.SHAPES * c.ROW, c.GATES),
        slice(c.GATES, c.MIRRORED),
        slice(c.FIRST_MATRIX, c.WANTED_MATRIX),
        slice(c.WANTED_MATRIX, c.WEIGHTS),
    ],
)
def test_the_slopes_are_those_of_the_loss(game, part):
    fitting, samples = Fitting(SHIPPED), Samples(game)
    fitting.parts *= 0.9  # Away from the bounds, where a weight no longer follows its parts.
    chosen, step = samples.addresses[:2], np.zeros_like(fitting.parts)
    slopes, before = fitting.slopes(chosen)
    step[part] = 0.0005 * slopes[part] / np.linalg.norm(slopes[part])
    fitting.parts -= step
    _, after = fitting.slopes(chosen)
    assert before.total - after.total == pytest.approx(step @ slopes, rel=0.1)


def test_the_gate_tells_fitted_weights_from_noise():
    assert score_of(Fitting().whole_numbers(), SHIPPED, range(4), 200) < 0.3


@pytest.mark.parametrize(("score", "is_kept"), [(0.6, True), (0.4, False)])
def test_the_loop_keeps_only_a_winner_and_goes_on_where_it_stopped(
    tmp_path, monkeypatch, score, is_kept
):
    def interrupt(*_):
        raise KeyboardInterrupt

    weights, folder = tmp_path / "weights.bin", tmp_path / "work"
    weights.write_bytes(SHIPPED)
    asked = ["--generations=1", "--batches=2", "--nodes=100", "--passes=200"]
    asked += [f"--folder={folder}", f"--weights={weights}"]
    monkeypatch.setattr("tools.training.generation.GAMES_A_BATCH", 3)
    monkeypatch.setattr(training, "score_of", interrupt)
    with pytest.raises(KeyboardInterrupt):
        training.main(asked)
    assert (
        weights.read_bytes() == SHIPPED != (candidate := (folder / "1/candidate.bin").read_bytes())
    )
    monkeypatch.setattr("tools.training.generation.play_game", interrupt)
    monkeypatch.setattr(training, "score_of", lambda *_: score)
    training.main(asked)
    assert weights.read_bytes() == (candidate if is_kept else SHIPPED)
