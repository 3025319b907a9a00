import pytest

from tests.support.soak import soak_in


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_breaks_nothing(tmp_path, seed):
    assert len(soak_in(tmp_path, 120, seed)) >= 3


def test_random_input_breaks_nothing_among_other_visitors(tmp_path):
    seen = soak_in(tmp_path, 150, 1, hosted=True)
    assert "GameScreen" in seen
    assert len(seen) >= 3
