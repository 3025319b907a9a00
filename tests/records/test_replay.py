from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.game import PASS, Colour, Position, Record
from gomoku_app.records.replay import final_stones, outcome_on_board
from tests.support.boards import any_rules


@given(any_rules(), st.data())
def test_the_quick_replay_agrees_with_the_plain_one(rules, data):
    corner = [p for p in rules.points() if p.row < 6 and p.column >= rules.width - 6]
    played = data.draw(st.permutations([*corner, PASS]))
    for count in range(len(played) + 1):
        record = Record.of_moves(Position.empty(rules), played[:count])
        position = record.final_position()
        assert outcome_on_board(record) == position.outcome
        assert final_stones(record) == list(map(position.stones.of, Colour))
