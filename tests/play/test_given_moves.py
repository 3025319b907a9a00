import pytest

from gomoku_app.game import GomokuError, Position, Rule, Rules
from gomoku_app.play import saved
from gomoku_app.play.given_moves import begin_with_moves
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import COUNTS
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Player, Terms
from gomoku_app.text import explain
from tests.support.boards import moves

GAME = moves("h8 h9 i9 g7 j10 k11 g10 f11")


def begin(opening, played):
    start = Position.empty(Rules(rule=Rule.RENJU))
    return begin_with_moves(Terms(start, (Player(), Player()), opening), played)


@pytest.mark.parametrize("opening", sorted(set(Opening) - {Opening.PRO, Opening.LONG_PRO}))
def test_a_match_starts_from_any_number_of_moves_with_the_colours_as_given(opening):
    for count in range(len(GAME) + 1):
        if (opening, count) != (Opening.YAMAGUCHI, 4):
            state = begin(opening, GAME[:count])
            assert (state.moves, state.turn.black) == (GAME[:count], Seat.FIRST)
            assert saved.load(saved.dump(state, 0)).turns == state.turns


def test_the_rule_goes_on_from_the_last_move():
    turn = begin(Opening.SOOSYRV_8, GAME[:4]).turn
    assert (turn.seat, turn.choices) == (Seat.SECOND, COUNTS)


@pytest.mark.parametrize(
    ("opening", "played", "words"),
    [
        (Opening.YAMAGUCHI, GAME[:4], "Pass at most 3 moves, or at least 5."),
        (Opening.RIF, moves("h8 a1 b2 c3 d4 e5"), "within the central 3x3"),
    ],
)
def test_moves_that_cannot_be_taken_say_why(opening, played, words):
    with pytest.raises(GomokuError) as refusal:
        begin(opening, played)
    assert words in explain(refusal.value)
