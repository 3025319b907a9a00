import pytest

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.diagnosis import diagnose
from gomoku_app.coach.ideas import Idea
from gomoku_app.game import Rules
from gomoku_app.learning.course import course
from tests.support.boards import moves, played, point
from tests.support.judging import adviser


def insight(position, move, better):
    asked = adviser(8_000)
    return diagnose(position, *(asked.after(position, point(each)) for each in (move, better)))


@pytest.mark.parametrize(
    ("idea", "move", "better"),
    [
        (Idea.FIVE, "a9", "g7"),
        (Idea.FOUR, "a9", "e5"),
        (Idea.OPEN_FOUR, "a9", "e5"),
        (Idea.OPEN_THREE, "a9", "c3"),
        (Idea.BROKEN_THREE, "a9", "e4"),
        (Idea.DOUBLE_FOUR, "i1", "e5"),
        (Idea.CROSSING, "a9", "f4"),
        (Idea.MOVE_ORDER, "i9", "h8"),
        (Idea.WASTED_FOUR, "i8", "i5"),
        (Idea.FOURS_AGAINST, "g10", "j5"),
        (Idea.THREES_AGAINST, "k12", "g9"),
        (Idea.SET_UP, "a1", "d9"),
        (Idea.HIDDEN_THREAT, "a1", "c9"),
        (Idea.STAY_CLOSE, "b3", "i9"),
    ],
)
def test_the_mistake_of_a_worked_example_gets_its_idea(idea, move, better):
    assert insight(course()[idea].example.position, move, better).idea is idea


def test_the_wrong_block_of_a_three_is_called_so():
    assert insight(course()[Idea.INITIATIVE].example.position, "i6", "i10").idea is Idea.WRONG_END


def test_a_crossing_is_drawn_by_its_two_lines_and_their_point():
    found = insight(course()[Idea.CROSSING].example.position, "a9", "f4")
    assert (found.stones, found.key) == (set(moves("c4 d4 e4 f5 f6")), point("f4"))


def weaker(stones, move, better, reply="a1", rules=None):
    position = played(stones, rules or Rules())
    lines = Evaluation(0.2, (point(move), point(reply))), Evaluation(0.6, (point(better),))
    found = diagnose(position, *lines)
    return found and found.idea


@pytest.mark.parametrize(
    ("stones", "move", "better", "reply", "idea"),
    [
        ("h8 g7 i8 k5", "j8", "h9", "g8", Idea.WASTED_THREE),
        ("h8 g7 i8 k5", "g9", "j8", "a1", Idea.INITIATIVE),
        ("h10 g7 k11 h7", "h11", "i7", "a1", Idea.OPEN_TWO),
        ("h10 g7 k11 h7", "f7", "i7", "a1", None),  # Both block the two.
        ("h8 g4 j8 l3", "k9", "i9", "a1", Idea.TWO_LINES),
        ("h8 g9 l9 i9", "g10", "h10", "a1", Idea.CUT_LINK),
        ("h8 i9", "i8", "h9", "a1", None),
    ],
)
def test_a_weaker_move_is_named_only_where_the_shapes_tell_why(stones, move, better, reply, idea):
    assert weaker(stones, move, better, reply) is idea


def test_other_line_lengths_have_no_ideas():
    assert weaker("h8 i9", "a15", "h9", rules=Rules(15, 15, 6)) is None
