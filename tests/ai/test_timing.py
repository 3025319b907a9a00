import pytest

from gomoku_app.ai.timing import time_for_move
from gomoku_app.game import Position, Rules

_EMPTY = Position.empty(Rules())


@pytest.mark.parametrize(("left", "increment"), [(5, 0), (15, 0), (300, 0), (0.5, 0.1), (2, 30)])
def test_a_slow_machine_fills_the_board_in_time(left, increment):
    position = _EMPTY
    for number, point in enumerate(position.rules.points()):
        if number % 2 == 0:
            left -= 1.3 * time_for_move(left, increment, position) + 0.025
            assert left > 0
            left += increment
        position = position.place(point, position.to_move)


def test_time_that_is_there_gets_used():
    assert 10 < time_for_move(300, 0, _EMPTY) < 30
    assert time_for_move(60, 5, _EMPTY) > 5


@pytest.mark.parametrize("left", [0, -3])
def test_a_fallen_flag_still_gives_a_positive_time(left):
    assert 0 < time_for_move(left, 2, _EMPTY) < 0.01
