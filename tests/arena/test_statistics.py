import math
from random import Random

import pytest

from gomoku_app.arena.statistics import SequentialTest, SprtResult, elo, elo_range, expected_score


def pair(rng, difference):
    return sum(rng.random() < expected_score(difference) for _ in range(2)) / 2


def test_known_elo_values():
    assert [round(elo(score)) for score in (0.25, 0.5, 0.64, 10 / 11)] == [-191, 0, 100, 400]
    assert (elo(0), elo(1)) == (-math.inf, math.inf)


def test_the_range_holds_the_truth_95_times_in_100():
    rng = Random(1)
    ranges = [elo_range([pair(rng, 80) for _ in range(50)]) for _ in range(600)]
    assert 0.92 < sum(low < 80 < high for low, high in ranges) / 600 < 0.98


def test_a_few_wins_prove_little():
    assert elo_range([1.0])[0] < 0 < elo_range([1.0] * 10)[0] < 600
    assert SequentialTest(0, 10).verdict([1.0] * 3) is SprtResult.UNDECIDED


@pytest.mark.parametrize(("truth", "wrong"), [(0, SprtResult.PASSED), (100, SprtResult.FAILED)])
def test_the_sequential_test_errs_as_seldom_as_promised(truth, wrong):
    rng, test, verdicts = Random(2), SequentialTest(0, 100), []
    for _ in range(150):
        pairs = []
        while test.verdict(pairs) is SprtResult.UNDECIDED:
            pairs.append(pair(rng, truth))
        verdicts.append(test.verdict(pairs))
    assert verdicts.count(wrong) / 150 < 0.08
