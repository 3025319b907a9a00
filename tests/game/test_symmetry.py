from gomoku_app.game.symmetry import twins
from tests.support.boards import moves, played, point


def test_a_turn_that_exchanges_the_colours_is_no_symmetry():
    assert twins(played("h8 i8 i9 h9"), point("g8")) == set(moves("g8 h7 j9 i10"))
