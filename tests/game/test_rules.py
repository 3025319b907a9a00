from collections import Counter
from functools import cache

import pytest
from hypothesis import given

from gomoku_app.game import PASS, Colour, Ending, GomokuError, Point, Position, Record, Rule, Rules
from gomoku_app.game.shapes import Shape, shape_of
from tests.support.boards import any_game, drawn, played


def test_the_known_tic_tac_toe_counts():
    @cache
    def games(position):
        if position.outcome:
            return Counter([position.outcome.winner])
        return sum((games(position.play(spot)) for spot in position.legal_points()), Counter())

    winners = games(Position.empty(Rules(3, 3, 3)))
    assert winners == {Colour.BLACK: 131_184, Colour.WHITE: 77_904, None: 46_080}
    assert games.cache_info().currsize == 5_478


@pytest.mark.parametrize(
    ("row", "wins_under"),
    [
        (".XXXX...", ""),
        ("XXXXXO..", "freestyle standard renju caro caro-exact"),
        ("OXXXXXO.", "freestyle standard renju"),
        ("OXXXXXXO", "freestyle caro"),
        (".OOOOOO.", "freestyle renju caro"),
    ],
)
def test_what_wins_under_each_rule(row, wins_under):
    board = f"{row}\n........\n........"
    assert [rule for rule in Rule if drawn(board, rule=rule).outcome] == wins_under.split()


def test_the_last_stone_can_win():
    position = played("a1 b1 c1 a2 b2 c2 b3 a3 c3", Rules(3, 3, 3))
    assert position.stones.is_full
    assert position.outcome.winner is Colour.BLACK


@pytest.mark.parametrize(
    ("row", "rule", "shape"),
    [
        ("XX*XX", "freestyle", Shape.FIVE),
        (".XX*X.", "freestyle", Shape.OPEN_FOUR),
        ("X.X*X.X", "freestyle", Shape.OPEN_FOUR),
        ("O.XX*X..", "caro", Shape.FOUR),
        ("X.XX*X.", "standard", Shape.FOUR),
        ("XX.*X", "freestyle", Shape.FOUR),
        (".X.*X.", "freestyle", Shape.OPEN_THREE),
        ("O.X*X.O", "freestyle", Shape.THREE),
        (".X..*.", "freestyle", Shape.OPEN_TWO),
        ("OX*...", "freestyle", Shape.TWO),
        ("OXX*XO", "freestyle", Shape.NONE),
    ],
)
def test_shapes(row, rule, shape):
    left, right = row.split("*")
    line = f"{left.rjust(5, '.')}X{right.ljust(5, '.')}"
    assert shape_of(line, Rules(rule=rule).goal(Colour.BLACK)) is shape


def test_only_renju_allows_passes_and_two_draw():
    renju = Rules(rule=Rule.RENJU)
    assert played("pass h8 pass", renju).outcome is None
    assert played("h8 pass pass", renju).outcome.ending is Ending.PASSES
    with pytest.raises(GomokuError, match="no_passing"):
        played("h8").play(PASS)


@given(any_game(largest=12))
def test_turning_the_board_changes_nothing(game):
    rules, moves = game

    def turn(spot):
        return Point(spot.row, rules.width - 1 - spot.column)

    upright = Rules(rules.height, rules.width, rules.connect, rules.rule)
    one = Record.of_moves(Position.empty(rules), moves).final_position()
    other = Record.of_moves(Position.empty(upright), map(turn, moves)).final_position()
    assert set(map(turn, one.legal_points())) == set(other.legal_points())
    assert (one.outcome and one.outcome.winner) == (other.outcome and other.outcome.winner)
