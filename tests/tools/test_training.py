"""Self-play, the targets made of its games, the test of new weights, and the loop around them."""

import json
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import IS_COMPILED, index_of, move_at
from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.game.position import play_all
from tools.training.games import Turn, read_batch, write_batch
from tools.training.gate import play_pairs
from tools.training.samples import samples_of
from tools.training.selfplay import BOARDS, play_batch

pytestmark = pytest.mark.skipif(not IS_COMPILED, reason="interpreted self-play takes minutes")

SHIPPED = WEIGHTS_FILE.read_bytes()


def test_self_play_covers_every_rule():
    assert {rules.rule for rules in BOARDS} == set(Rule)


def test_games_are_legal_and_varied_and_come_back_from_their_file(tmp_path):
    batch = play_batch(Rules(rule=Rule.RENJU), SHIPPED, Random(1), games=5, nodes=100)
    moves = [tuple(move_at(turn.played) for turn in game) for game in batch.games]
    ends = [play_all(Position.empty(batch.rules), each) for each in moves]
    assert [end.stones.placed for end in ends] == [len(each) for each in moves]
    assert len({each[:2] for each in moves}) == 5
    write_batch(tmp_path / "0.npz", batch)
    assert read_batch(tmp_path / "0.npz") == batch


def test_the_result_counts_only_since_the_last_random_move():
    a, b, d, e, f, g, h = map(index_of, parse_points("h8 i9 a1 c9 k3 m12 o1", Rules()))
    opening = [Turn(a, c.NO_POINT, 0), Turn(b, c.NO_POINT, 0)]
    game = [*opening, Turn(d, d, 0), Turn(e, h, 0), Turn(f, f, 0), Turn(g, g, 9 - c.WIN)]
    samples = list(samples_of(game, Rules()))
    assert [sample.result for sample in samples] == [0.5, 0.5, 1, 0]
    assert [sample.searched for sample in samples] == [0.5, 0.5, 0.875, 0]
    assert [sample.best for sample in samples] == [d, h, f, c.NO_POINT]


def test_the_gate_tells_fitted_weights_from_none_and_is_even_between_equals():
    assert fmean(islice(play_pairs(bytes(len(SHIPPED)), SHIPPED, 200, seed=1), 4)) < 0.3
    assert list(islice(play_pairs(SHIPPED, SHIPPED, 200, seed=1), 2)) == [0.5, 0.5]


@pytest.fixture
def train():
    pytest.importorskip("torch")
    from tools.training.__main__ import main

    def train(folder, *more):
        """Run a tiny generation, and return the best weights, the candidate and the record."""
        if not (best := folder / "best.bin").exists():
            folder.mkdir(exist_ok=True)
            best.write_bytes(SHIPPED)
        sizes = "--batches=2", "--games=4", "--nodes=100", "--passes=5", "--test-nodes=100"
        main([*sizes, f"--folder={folder}", f"--best={best}", *more])
        record = json.loads(best.with_suffix(".json").read_text())
        return best.read_bytes(), (folder / "1/candidate.bin").read_bytes(), record

    return train


def test_a_run_repeats_exactly_even_if_it_is_interrupted(train, tmp_path, monkeypatch):
    def interrupted(*arguments):
        yield next(play_pairs(*arguments))
        raise KeyboardInterrupt

    whole = train(tmp_path / "whole", "--most-pairs=3")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("tools.training.generation.play_pairs", interrupted)
        train(tmp_path / "parts", "--most-pairs=3")
    assert train(tmp_path / "parts", "--most-pairs=3") == whole
    assert whole[1] != SHIPPED


@pytest.mark.parametrize(("score", "verdict"), [(1, "passed"), (0, "failed"), (0.51, "undecided")])
def test_only_weights_that_pass_become_the_best(train, tmp_path, monkeypatch, score, verdict):
    monkeypatch.setattr("tools.training.generation.play_pairs", lambda *_: iter([score] * 30))
    best, candidate, [entry] = train(tmp_path, "--most-pairs=30")
    assert entry["test"]["verdict"] == verdict
    assert best == (candidate if verdict == "passed" else SHIPPED)
