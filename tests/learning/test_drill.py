from datetime import date, timedelta
from random import Random

import pytest

from gomoku_app.books.keys import Frame
from gomoku_app.books.repertoire import departure_of
from gomoku_app.books.shelf import open_shelf
from gomoku_app.config.folders import books_path
from gomoku_app.game import Colour
from gomoku_app.game.notation import names_of
from gomoku_app.learning.drill import RecallMove, drill_set, due_dates, most_due, read_cards
from gomoku_app.learning.exercise import Ruling
from gomoku_app.learning.tries import Grade, Source, Try
from tests.support.boards import point
from tests.support.books import line, make_book

TODAY = date(2026, 12, 21)
LINES = "h8 h9 i9 g7 j8", "h8 h9 i9 i8 j10"


def stones(cards, keys):
    return [len(cards[key].line.moves) for key in keys]


@pytest.mark.parametrize("seed", range(8))
def test_a_drill_asks_the_moves_on_the_way_to_what_is_due(seed):
    make_book(*LINES)
    cards = read_cards()
    deepest = [key for key in cards if len(cards[key].line.moves) == 4]
    items = drill_set("", cards, deepest, Random(seed)).items
    assert stones(cards, [item.key for item in items]) == [0, 2, 4, 4]
    after = {Frame.of(line(text[:end]).position).key for text in LINES for end in (2, 8, None)}
    for item in items:
        [answer] = item.exercise.card.answers
        assert Frame.of(item.position).after(answer).key in after
        assert item.exercise.judge(answer).ruling is Ruling.SOLVED
    assert items[2].position[items[1].exercise.goes_on_with] is Colour.BLACK


def test_lines_are_turned_at_random():
    make_book(LINES[0])
    cards = read_cards()
    assert len({drill_set("", cards, cards, Random(n)).items[-1].position for n in range(9)}) > 3


def test_a_mirror_image_is_right_and_another_book_move_is_no_failure():
    make_book(LINES[0])
    [card] = [card for card in read_cards().values() if len(card.line.moves) == 2]
    rulings = [RecallMove(card).judge(point(name)).ruling for name in ("g9", "f8", "a1")]
    assert rulings == [Ruling.SOLVED, Ruling.UNCLEAR, Ruling.WRONG]


def test_known_moves_keep_coming_back_and_edits_keep_the_progress():
    make_book(LINES[0])
    cards, day, tries = read_cards(), TODAY, []
    for _ in range(5):
        assert stones(cards, most_due(cards, tries, day)) == [0, 2, 4]
        tries += [Try(key, day, Grade.SOLVED, Source.DRILL) for key in cards]
        assert not most_due(cards, tries, day + timedelta(1))
        day = min(due_dates(cards, tries, day).values())
    assert day - TODAY > timedelta(100)
    make_book(LINES[1])
    cards = read_cards()
    assert stones(cards, most_due(cards, tries, day - timedelta(1))) == [4]


@pytest.mark.parametrize(
    ("game", "yours", "found"),
    [
        ("h8 h9 g9 a1 a2", Colour.BLACK, (4, "i7 g8 f10", False)),
        ("h8 h9 j8 g7 a1", Colour.BLACK, (3, "i9", True)),
        ("h8 h9 j8 g7 i9 f10 a1", Colour.WHITE, (7, "", False)),
        ("h8 h9 i9 g7", Colour.BLACK, None),
        ("h8 a1 a2", Colour.WHITE, None),
    ],
)
def test_where_a_game_left_the_book(game, yours, found):
    make_book(LINES[0])
    with open_shelf(books_path()) as shelf:
        left = departure_of(shelf.books(), line(game), yours)
    assert (left and (len(left.line.moves), names_of(left.expected), left.left_repertoire)) == found
