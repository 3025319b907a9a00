from itertools import count
from random import Random
from threading import Event

from hypothesis import given, settings

from gomoku_app.ai import Limits
from gomoku_app.ai.openings import balanced_stones, match_opening, shipped, small_analyst
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form
from tests.support.boards import any_rules, moves, played


def shape(opening, rules):
    return normal_form(opening[::2], opening[1::2], rules)


def test_the_shipped_openings_are_many_legal_and_different():
    openings = shipped(Rules())
    assert len({shape(opening, Rules()) for opening in openings}) == len(openings) >= 100
    assert not any(play_all(played(""), opening).outcome for opening in openings)
    assert not shipped(Rules(rule=Rule.RENJU))


def test_shapes_ignore_order_and_symmetry_but_not_colour():
    def of(text, rules=None):
        return shape(tuple(moves(text)), rules or Rules())

    assert of("a1 b3 c1") == of("c1 b3 a1") == of("o15 m14 o13") != of("b3 a1 c1")
    assert of("a2", Rules(9, 7)) == of("i6", Rules(9, 7)) != of("b1", Rules(9, 7))


@settings(max_examples=15)
@given(any_rules(largest=9))
def test_an_opening_can_be_played_on_under_any_rules(rules):
    opening = match_opening(rules, Random(1), Limits(nodes=500), Event())
    assert opening and not play_all(Position.empty(rules), opening).outcome


def test_the_search_ends_when_time_is_up():
    clock, judge = count(), small_analyst(Random(0))
    assert balanced_stones(judge, played(""), 3, Random(1), Limits(4, 500), Event(), clock.__next__)
    assert next(clock) == 5
