import pytest

from tools.soak import soak_in


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_breaks_nothing(tmp_path, seed):
    assert len(soak_in(tmp_path, 120, seed)) >= 3
