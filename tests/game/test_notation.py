import pytest

from gomoku_app.game import GomokuError, Point, Rules
from gomoku_app.game.notation import diagram, parse_move, parse_size
from tests.support.boards import played, point


@pytest.mark.parametrize("text", ["h9", " H9 ", "8 9", "8,9", "Ｈ９"])
def test_points_as_people_type_them(text):
    assert parse_move(text, Rules()) == Point(7, 8)


@pytest.mark.parametrize(
    ("text", "problem"), [("p1", "off_board"), ("a0", "off_board"), ("hh", "not_a_point")]
)
def test_bad_points_say_why(text, problem):
    with pytest.raises(GomokuError, match=problem):
        parse_move(text, Rules())


def test_sizes():
    assert (parse_size("15"), parse_size("7x6")) == ((15, 15), (7, 6))


def test_a_diagram_marks_the_last_move():
    lines = diagram(played("a1 b2", Rules(3, 3, 3)), point("b2")).splitlines()
    assert lines == ["   A B C", " 3 . . .", " 2 .(O).", " 1 X . ."]
