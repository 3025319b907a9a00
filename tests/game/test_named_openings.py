from gomoku_app.game import Position, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS, find_opening, named_opening
from gomoku_app.game.symmetry import symmetries
from tests.support.boards import moves

START = Position.empty(Rules())


def code(text, start=START):
    opening = named_opening(start, moves(text))
    return opening and opening.code


def test_every_start_within_the_zones_has_a_name_in_every_orientation():
    centre, points, found = Rules().centre, list(Rules().points()), set()
    for second in (p for p in points if p.distance(centre) == 1):
        for third in (p for p in points if 0 < p.distance(centre) <= 2 and p != second):
            stones = centre, second, third
            [name] = {named_opening(START, [*map(turn, stones)]) for turn in symmetries(Rules())}
            found.add(name)
    assert found == set(NAMED_OPENINGS.values())
    assert len(found) == 26


def test_some_by_name():
    assert [code("h8 h9 i9 a1"), code("h8 g8 g7"), code("h8 g7 j10")] == ["D4", "D4", "I13"]
    assert code("k11 l12 l10", Position.empty(Rules(20, 20))) == "I7"
    assert find_opening("hogetsu") == find_opening("i7") == NAMED_OPENINGS["I7"]


def test_other_starts_have_none():
    assert [code("h8 h9"), code("h9 h8 i9"), code("h8 h9 h11"), code("h8 h10 i9")] == [None] * 4
    assert code("h8 h9 i9", Position.empty(Rules(connect=6))) is None
