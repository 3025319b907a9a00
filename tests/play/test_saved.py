from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.game import GomokuError
from gomoku_app.play import saved
from gomoku_app.play.state import Request
from gomoku_app.play.terms import TimeControl
from tests.play.test_match import FIRST, Table
from tests.support.boards import any_game


@given(any_game(largest=9), st.sampled_from([Request.RESIGN, Request.DRAW, Request.HINT]))
def test_a_match_comes_back_as_it_was(game, request_made):
    table = Table(game[0], time_control=TimeControl(5, 2))
    table.play(game[1], seconds=1.25)
    if not table.state.outcome:
        table.do(FIRST, request_made)
    table.time += 3
    back = saved.load(saved.dump(table.state, table.time))
    assert back.clock.read(0) == table.state.clock.read(table.time)
    assert replace(back, clock=None) == replace(table.state, clock=None, turn_id=0)


@pytest.mark.parametrize("damage", [("h8", "i9"), ("steps", "stops"), ("{", "["), ("15", "99")])
def test_a_damaged_match_is_refused(damage):
    table = Table()
    table.play("h8 i9")
    with pytest.raises(GomokuError, match="damaged_match"):
        saved.load(saved.dump(table.state, 0).replace(*damage))
