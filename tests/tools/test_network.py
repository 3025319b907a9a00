"""The search's network and the trainer's, each against a plain reference."""

from random import Random

import numpy as np
import pytest

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher, index_of
from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.notation import parse_points
from tools.training import layout
from tools.training.samples import SYMMETRIES, Sample, inputs_of

SHIPPED = WEIGHTS_FILE.read_bytes()
POSITIONS = [
    (Rules(), "a1 b2"),
    (Rules(), "h8 i9 j8 i8 i7"),
    (Rules(), "h8 a1 i8 c2 j8"),  # An open three.
    (Rules(rule=Rule.RENJU), "h8 i9 j8 i8 i7 h6 k9 l10 j7 j9 g9 f10"),
    (Rules(rule=Rule.RENJU), "h8 a1 i8 c1 j9 e1 j10"),
    (Rules(rule=Rule.STANDARD), "b8 c9 c8 d8 e10 b7 a6"),
    (Rules(rule=Rule.CARO), "h8 i9 j8 i8 i7 h6"),
    (Rules(20, 20), "s19 r18 t20 q18 r17 p15"),
]
STEPS = 1, c.STRIDE, c.STRIDE + 1, c.STRIDE - 1


def shaken(weights):
    """Other weights, so that no part of the network is right only for the shipped ones."""
    rng, arrays = np.random.default_rng(0), layout.decode(weights)
    return layout.encode({name: a * rng.uniform(0.7, 1, a.shape) for name, a in arrays.items()})


def searcher_at(rules, moves, weights):
    searcher = Searcher(rules, 0, bytearray(weights))
    searcher.load(Position.empty(rules))
    for move in moves:
        searcher.board.play(move)
    return searcher


def reference(searcher, moves, weights):
    """Return the log odds of winning, and each point's logit, one point at a time."""
    w, board = layout.decode(weights), searcher.board
    views, us = np.frombuffer(board.view_bytes, np.intc).reshape(-1, 4), board.side

    def both_sides(table, row_for):
        return table[row_for(us)] + table[row_for(us ^ 1)].reshape(-1, 2)[:, ::-1].flatten()

    def for_line(table, point, way):
        view = views[point, way]
        return both_sides(table[way // 2], lambda side: (view >> 16 * side & 0xFFFF) // c.ROW)

    def for_kind(point):
        return both_sides(w["kinds"], lambda s: board.prospect(s, point) >> 16 & c.KIND_MASK)

    near = [p for p in range(c.POINTS) if board.threat(0, p) or board.threat(1, p)]
    sums = {p: for_kind(p) + sum(for_line(w["lines"], p, way) for way in range(4)) for p in near}
    features = {point: sums[point].clip(0, 63 / 64) for point in near}
    for point in near:
        context = sums[point][:16]
        for way, step in enumerate(STEPS):
            for other in range(point - 3 * step, point + 4 * step, step):
                if other != point and other in features:
                    context = context + for_line(w["gates"], point, way) * features[other][16:32]
        features[point][:16] = context.clip(0, 63 / 64)

    pressure = searcher.judge.pressure()
    biases = w["first_biases"][searcher.network.situation(pressure)]
    first = (w["first_matrix"] @ sum(features.values()) / 4 + biases).clip(0)
    second = (w["second_matrix"] @ first + w["second_biases"]).clip(0)
    policy = w["policy_matrix"] @ first + w["policy_biases"][pressure]
    logits = {point: policy @ features[point] for point in near}
    for table, move in zip(w["nearness"], moves[::-1], strict=False):
        for point in near:
            rows, columns = np.abs(np.subtract(divmod(point, c.STRIDE), divmod(move, c.STRIDE)))
            logits[point] += table[6 * min(rows, 5) + min(columns, 5)]
    return w["value_row"] @ np.concatenate([first, second]), logits


def moves_of(rules, text):
    return [index_of(point) for point in parse_points(text, rules)]


def sample_of(rules, text):
    moves = moves_of(rules, text)
    return Sample(rules, np.array(moves), len(moves), c.NO_POINT, 0.5, 0.5)


def test_weights_come_back_whole_from_real_numbers():
    assert layout.encode(layout.decode(SHIPPED)) == SHIPPED


@pytest.mark.parametrize("weights", [SHIPPED, shaken(SHIPPED)], ids=["shipped", "shaken"])
@pytest.mark.parametrize(("rules", "text"), POSITIONS)
def test_the_search_agrees_with_the_reference_but_for_rounding(rules, text, weights):
    moves = moves_of(rules, text)
    searcher = searcher_at(rules, moves, weights)
    odds, logits = reference(searcher, moves, weights)
    pressure, listed = searcher.judge.pressure(), searcher.moves
    assert searcher.network.value(pressure) / c.SCORE_UNIT == pytest.approx(odds, abs=0.1)
    listed.list_replies(0, pressure, c.MAKES_TWO)
    scores = {listed.pick(0): listed.score / c.MOVE_SCORE_UNIT for _ in range(listed.left(0))}
    assert len(scores) > 1
    assert scores == pytest.approx({point: logits[point] for point in scores}, abs=0.4)


def test_the_trainer_agrees_with_the_reference():
    pytest.importorskip("torch")
    from tools.training.model import Model

    weights = shaken(SHIPPED)
    inputs = inputs_of([sample_of(*each) for each in POSITIONS], [0] * len(POSITIONS))
    for (rules, text), value, found in zip(POSITIONS, *Model(weights)(inputs), strict=True):
        moves = moves_of(rules, text)
        searcher = searcher_at(rules, moves, weights)
        odds, logits = reference(searcher, moves, weights)
        listed = {point: logit for point, logit in enumerate(found.tolist()) if logit > -1000}
        expected = {point: logits[point] for point in searcher.candidates() if point in logits}
        assert value.item() == pytest.approx(odds, abs=0.001)
        assert listed == pytest.approx(expected, abs=0.001)


def test_the_sum_of_rows_has_the_gradient_of_an_embedding_bag():
    torch = pytest.importorskip("torch")
    from tools.training.model import SumOfRows

    rows = torch.tensor(Random(0).choices(range(299), k=60)).view(20, 3)
    table = torch.linspace(0, 1, 600, dtype=torch.double).view(300, 2).requires_grad_()
    assert torch.autograd.gradcheck(SumOfRows.apply, (table, rows))


def test_the_messages_gradient_goes_back_to_the_points_that_sent_them():
    torch = pytest.importorskip("torch")
    from tools.training.model import SumOfMessages

    neighbours = torch.from_numpy(inputs_of([sample_of(Rules(), "a1 b2 b1")], [0]).neighbours)
    messages = torch.ones(len(neighbours), c.CONTEXT, dtype=torch.double, requires_grad=True)
    assert torch.autograd.gradcheck(SumOfMessages.apply, (messages, neighbours))


def test_the_eight_symmetries_move_the_stones_and_the_best_move_alike():
    rules = Rules()
    sample = sample_of(rules, "c4 d6 e4")._replace(best=moves_of(rules, "d4")[0])
    inputs = inputs_of([sample] * SYMMETRIES, range(SYMMETRIES))
    assert set(inputs.best) == set(moves_of(rules, "d4 l4 d12 l12"))
    shapes = {tuple(inputs.points[inputs.owners == number]) for number in range(SYMMETRIES)}
    assert len(shapes) == SYMMETRIES
    kinds_of_best = inputs.kinds[inputs.points == inputs.best[inputs.owners]]
    assert kinds_of_best.tolist() == [kinds_of_best[0].tolist()] * SYMMETRIES
