import random
from collections import Counter

import pytest
from hypothesis import given

from gomoku_app.coach.patterns import Pattern, formation_at, purpose_of, threats
from gomoku_app.game import PASS, Colour, Position, Rule, Rules
from gomoku_app.game.points import DIRECTIONS
from gomoku_app.text import coach as words
from tests.support.boards import any_game, drawn, marked, played, point, random_moves
from tests.support.judging import fives_through

# How many fours and open threes each name promises.
PROMISES = {
    Pattern.OPEN_THREE: (0, 1),
    Pattern.FOUR: (1, 0),
    Pattern.TRAP: (1, 0),
    Pattern.DOUBLE_THREE: (0, 2),
    Pattern.FOUR_THREE: (1, 1),
    Pattern.DOUBLE_FOUR: (2, 0),
    Pattern.OPEN_FOUR: (2, 0),
}


def free_along(position, spot, way):
    near = (spot.step(way, far) for far in range(-4, 5))
    return [p for p in near if p in position.rules and not position[p]]


def is_open_three(stones, spot, way):
    turn = Position(stones, stones[spot])
    return any(
        len(fives_through(turn.play(extra).stones, spot, [way])) == 2
        for extra in free_along(turn, spot, way)
        if not turn.foul(extra)
    )


def assert_true(stones, made):
    turn = Position(stones, made.colour)
    after, spot = turn.play(made.point), made.point
    assert all(stones[stone] is made.colour for stone in made.stones)
    assert (made.pattern is Pattern.FIVE) == bool(after.outcome and after.outcome.winner)
    ways = [
        way
        for way in DIRECTIONS
        if made.stones & {spot.step(way, far) for far in range(-4, 5)}  # The lines that are lit.
    ]
    fives = fives_through(after.stones, spot, ways)
    if made.pattern is Pattern.OPEN_TWO:
        assert any(
            is_open_three(after.stones.put(third, made.colour), spot, way)
            for way in ways
            for third in free_along(after, spot, way)
        )
    elif made.pattern in PROMISES:
        fours, threes = PROMISES[made.pattern]
        unforced = [way for way in ways if not fives_through(after.stones, spot, [way])]
        assert len(fives) >= fours
        assert sum(is_open_three(after.stones, spot, way) for way in unforced) >= threes
    if made.pattern is Pattern.OPEN_FOUR:
        assert any(len(after.stones.run(spot, way, made.colour)) == 4 for way in ways)
    if made.pattern is Pattern.TRAP:
        assert all(map(after.foul, fives))


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU])
def test_every_shape_that_is_named_is_on_the_board(rule):
    rules, rng, seen = Rules(11, 11, rule=rule), random.Random(1), Counter()
    for _ in range(25):
        moves = random_moves(rules, rng, 50)[:-1]
        position = played(" ".join(map(str, moves)), rules)
        for spot in rng.sample(position.legal_points(), 10) + [
            threat.point
            for colour in Colour
            for threat in threats(position.stones, colour)
            if not position.foul(threat.point)
        ]:
            purpose = purpose_of(position, spot)
            for made in filter(None, (purpose.makes, purpose.stops)):
                assert_true(position.stones, made)
                seen[made.pattern] += 1
            if (threat := purpose.stops) and threat.point != spot:
                left = formation_at(position.play(spot).stones, threat.point, threat.colour)
                assert left.pattern < threat.pattern
        for colour in Colour:
            for threat in threats(position.stones, colour):
                assert_true(position.stones, threat)
                seen[threat.pattern] += 1
    assert set(seen) >= set(Pattern) - {Pattern.NONE, Pattern.TRAP}


@given(any_game(largest=9, longest=25))
def test_any_move_under_any_rules_can_be_put_into_words(game):
    rules, moves = game
    position = Position.empty(rules)
    for move in moves:
        purpose = purpose_of(position, move)
        said = words.does(purpose, rules)
        assert rules.connect == 5 or not ("four" in said or "three" in said)
        position = position.play(move)
    for threat in threats(position.stones, position.to_move):
        said = words.threatens([threat], position)
        assert str(threat.point).upper() in said and " can " in said  # It is their own turn.


@pytest.mark.parametrize(("block", "where"), [("i7", "there"), ("k7", "at I7")])
def test_a_prevented_point_is_named_only_if_the_block_is_elsewhere(block, where):
    position = played("a1 g7 a15 h7 o1 j7")
    said = words.does(purpose_of(position, point(block)), position.rules)
    assert said == f"It prevents an open four {where}."


def test_a_block_that_also_builds_says_both():
    position = played("k9 h7 k8 i7 a1 j7")
    hint = words.does(purpose_of(position, point("k7")), position.rules)
    assert hint == "It prevents an open four there. It makes an open three."


def test_a_stone_that_leaves_the_three_open_is_not_called_a_block():
    position = played("a1 h7 a3 i7 a5 j7")
    assert purpose_of(position, point("l7")).stops is None
    assert purpose_of(position, point("g7")).stops.pattern is Pattern.OPEN_FOUR


def test_two_fours_on_one_line_are_not_an_open_four():
    board = ". . . . . . . . .\n. X . X * X . X .\n. . . . . . . . ."
    made = formation_at(drawn(board).stones, *marked(board), Colour.BLACK)
    assert made.pattern is Pattern.DOUBLE_FOUR


def test_a_foul_is_no_threat_but_a_target():
    black, white = map(point, ["b2", "g6", "h6", "f7", "f8"]), map(point, ["c3", "d4", "g7"])
    stones = Position.set_up(Rules(rule=Rule.RENJU), black, white).stones
    assert threats(stones, Colour.BLACK) == []
    (trap,) = threats(stones, Colour.WHITE)
    assert (trap.point, trap.pattern) == (point("e5"), Pattern.TRAP)
    assert_true(stones, trap)


def test_a_pass_makes_and_stops_nothing():
    assert not purpose_of(played("h8", Rules(rule=Rule.RENJU)), PASS).stones
