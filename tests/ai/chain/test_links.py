"""In a drawing X is to move, and its answer must be one of the points marked *."""

from threading import Event

import pytest

from gomoku_app.ai import Decision, Limits, Reason, make_bot
from gomoku_app.ai.chain import links, quiet
from gomoku_app.game import PASS, Colour, Point, Position, Rule, Rules
from gomoku_app.game.points import DIRECTIONS
from gomoku_app.game.threats import Outlook
from gomoku_app.text.ai import move_phrase
from tests.support.boards import cells, drawn, moves, played, point


def decide(position, level="classic", seed=0):
    return make_bot(level, seed).decide(position, Limits(), Event())


def laid(rows, rule=Rule.FREESTYLE):
    """A drawing, with / between rows, along each direction: in two corners and mid-board."""
    drawing = cells(rows.replace("/", "\n"))
    for way, across in zip(DIRECTIONS, [(0, 1), (1, 0), (0, 1), (0, 1)], strict=True):
        spots = {Point(0, 0).step(way, x).step(across, y): c for (x, y), c in drawing.items()}
        columns, ranks = zip(*spots, strict=True)
        low, high = (-min(columns), -min(ranks)), (14 - max(columns), 14 - max(ranks))
        for shift in (low, high, ((low[0] + high[0]) // 2, (low[1] + high[1]) // 2)):
            own, other, right = (
                {spot.step(shift) for spot, c in spots.items() if c == mark} for mark in "XO*"
            )
            yield Position.set_up(Rules(rule=rule), own, other), right


LINKS = {
    Reason.MAKE_FIVE: "XXXX*O XX*XX X*XXX",
    Reason.BLOCK_FIVE: "XOOOO* OO*OO O*OOO",
    Reason.MAKE_OPEN_FOUR: "O.XXX*.O .X*XX.",
    Reason.MAKE_DOUBLE_FOUR: """
        ....../OXXX*./....X./....X./....X./....O.
        ......./OXX.X*O/.....X./.....X./.....X./.....O.""",
    Reason.MAKE_FOUR_THREE: """
        ....../OXXX*./....X./....X./....../......
        ......./OXX.X*O/......./.....X./.....X./.......""",
    Reason.BLOCK_OPEN_THREE: ".*OOO*. *O*OO* X*OOO**",
    Reason.BLOCK_FOUR_CROSSING: """
        ....*./XOOO**/....O./....O./....O./....X.
        XOO*O*X/.....*./.....O./.....O./.....O./.....X.""",
    Reason.DELAY_WITH_FOUR: ".OOO../....../....../.OOO../....../OXXX**",
    Reason.BLOCK_ONE_THREAT: "*OOO**/....../....../....../....../....../**OOO*",
    Reason.MAKE_DOUBLE_THREE: "....../.XX*../....../...X../...X../......",
    Reason.BLOCK_DOUBLE_THREE: "...*../*OO***/...*../...O../...O../...*..",
    Reason.MAKE_FOUR_TWO: "....../OXXX*./....../....../....X./......",
    Reason.MAKE_OPEN_THREE: "O.*XX*.O O.X*X*.O",
    Reason.SPOIL_OPEN_TWO: ".**OO**. .*O*O*.",
}


@pytest.mark.parametrize(
    ("reason", "rows"), [(reason, rows) for reason in LINKS for rows in LINKS[reason].split()]
)
def test_each_link_in_every_direction_and_at_the_edges(reason, rows):
    for position, right in laid(rows):
        decision = decide(position)
        assert (decision.reason, decision.move in right) == (reason, True)
        assert decision.points
        assert all(position[stone] for stone in decision.points)


@pytest.mark.parametrize(
    "rows", ["OXXXX*/O...../O...../O...../......", ".X*XX./....../O...../O...../O...../......"]
)
def test_an_own_chance_comes_before_a_threat_on_another_line(rows):
    for position, right in laid(rows):
        assert decide(position).move in right


@pytest.mark.parametrize("rule", [Rule.CARO, Rule.CARO_EXACT])
def test_caro_blocks_where_one_stone_stops_both_ends(rule):
    for position, right in laid("X*OOOO**", rule):
        after = position.play(decide(position).move)
        assert set(after.stones.of(Colour.BLACK)) & right
        assert decide(after).reason is not Reason.MAKE_FIVE


def test_casual_sees_only_unbroken_threes():
    for position, right in laid(".*OOO*."):
        assert decide(position, "casual").move in right
    for position, _ in laid(".O.OO."):
        assert decide(position, "casual").reason is Reason.NEAR_STONES


def test_a_lone_stone_grows_into_an_open_two_on_a_line_with_room():
    for stone, ways in (("h8", DIRECTIONS), ("a8", [(0, 1)]), ("h15", [(1, 0)])):
        position = Position.set_up(Rules(), moves(stone), moves("o1"))
        offers = links.make_open_two(Outlook(position))
        assert decide(position).reason is Reason.MAKE_OPEN_TWO
        twos = {point(stone).step(way, far) for way in ways for far in (-3, -2, -1, 1, 2, 3)}
        assert {offer.point for offer in offers} <= twos
        assert offers


def test_of_equal_open_threes_the_diagonal_is_made():
    position = Position.set_up(Rules(), moves("d4 e4 k10 l11"), moves("a15 o1 a1 h15"))
    for seed in range(8):
        assert decide(position, seed=seed).move in moves("i8 j9 m12 n13")


def test_with_the_centre_full_any_point_will_do():
    rules = Rules(9, 9)
    centre = {spot for spot in rules.points() if spot.distance(rules.centre) <= 3}
    black = {spot for spot in centre if (spot.column // 2 + spot.row) % 2}
    view = Outlook(Position.set_up(rules, black, centre - black))
    assert not quiet.near_centre(view)
    assert {offer.point for offer in quiet.anywhere(view)} == set(rules.points()) - centre


def test_quiet_moves():
    assert decide(played("")).move == point("h8")
    assert decide(played("h8")).move.distance(point("h8")) == 1
    assert decide(played("h8 a1")).reason is Reason.MAKE_OPEN_TWO
    assert decide(played("a1"), "beginner").move in moves("a2 b1 b2")
    assert decide(played("a1"), "casual").move == point("b2")
    assert decide(played(""), "beginner").move.distance(point("h8")) <= 3


@pytest.mark.parametrize(
    ("rows", "win_in"), [("XXXX.", 1), (".XXX..", 3), (".OOOO.", -2), ("XOOOO.", None)]
)
def test_only_proved_wins_are_claimed(rows, win_in):
    assert {decide(position).win_in for position, _ in laid(rows)} == {win_in}


def test_white_ignores_a_crossing_that_black_may_not_play():
    def reason(rule):
        return decide(played("f8 a1 g8 o1 h10 a15 h9", Rules(rule=rule))).reason

    assert reason(Rule.FREESTYLE) is Reason.BLOCK_DOUBLE_THREE
    assert reason(Rule.RENJU) is not Reason.BLOCK_DOUBLE_THREE


def test_black_passes_when_every_point_is_a_foul():
    assert decide(drawn("XXX.XX\nOOXOOX\nXOOXOO", rule=Rule.RENJU)).move is PASS


@pytest.mark.parametrize("level", [6, 7, 8, 9])
def test_a_level_never_says_that_it_stopped_a_fork_that_is_still_there(level):
    position = played("a1 b2 c3", Rules(3, 3, 3))
    for seed in range(40):
        decision = make_bot(level, seed).decide(position, Limits(), Event())
        assert decision.reason is not Reason.BLOCK_FOUR_CROSSING


def test_a_block_that_is_also_a_four_is_told_as_both():
    position = played("h8 g8 i8 l9 j8 l10 l12 l11 k8")
    decision = make_bot("classic", 1).decide(position, Limits(), Event())
    assert move_phrase(decision, position) == "blocks your four, and makes a four"


@pytest.mark.parametrize(
    ("game", "move", "phrase"),
    [
        ("h8 a1 i8 a3 j8", "k8", "gets in the way of your three"),
        ("a1 h8 a3 i8 a5", "j8", "stays close to the play, and makes an open three"),
    ],
)
def test_a_move_without_an_aim_is_still_told_by_what_it_does(game, move, phrase):
    assert move_phrase(Decision(point(move), Reason.NEAR_STONES), played(game)) == phrase
