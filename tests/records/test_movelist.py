import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.game import Colour, Position, Record
from gomoku_app.records import read, write
from gomoku_app.records.movelist import packed
from tests.records.facts import line, lines, only, refusal, warnings
from tests.support.boards import any_game, moves

FIVE = "a1 a9 b1 b9 c1 c9 d1 d9 e1"


@pytest.mark.parametrize(
    "text",
    [
        "h8i9j10k2",
        "H8,I9, J10;K2.",
        "1. h8 2. i9 3. j10 4. k2",
        "1)h8 2)i9 3)j10 4)k2",
        "1. h8 i9\n\n2. j10 k2\n",
        "1 h8\n2 i9\n3 j10\n4 k2",
        "h8\r\ni9\r\nj10\r\nk2\r\n",
        "h8-i9 -> j10 → k2",
        "ｈ８，ｉ９、ｊ１０　ｋ２",
        '["h8", "i9", "j10", "k2"]',
        "playok.com/p/?g=gm+h8i9j10k2#2",
        "0,0, 1,-1, 2,-2, 3,6",
    ],
)
def test_ways_to_type_a_game(text):
    assert lines(text) == ["h8 i9 j10 k2"]
    assert read(text).warnings == []


@pytest.mark.parametrize("text", ["Game 3, 2024\n\nh8 i9", "Round 1: h8 i9", "h8 i9 # Sharp"])
def test_a_title_is_skipped_with_a_warning(text):
    assert lines(text) == ["h8 i9"]
    assert "was skipped" in warnings(read(text))[0]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8 i9 j9\nh8 h9 h7", ["h8 i9 j9", "h8 h9 h7"]),
        ("1. h8 i9\n1. a1", ["h8 i9", "a1"]),
        ("h8 i9 0-1\na1", ["h8 i9", "a1"]),
        (f"{FIVE}\nh8 i9 j9", [FIVE, "h8 i9 j9"]),
        ("h8 i9 j9\nk9\n\nh8 h9 h7\nh6", ["h8 i9 j9 k9", "h8 h9 h7 h6"]),
        ("h8\ni9\n\nh8\nh9", ["h8 i9", "h8 h9"]),
    ],
)
def test_several_games(text, games):
    assert lines(text) == games


def test_lines_that_may_be_one_game_or_two_say_so():
    reading = read("h8 i9 j9\nk9 a1 a2")
    assert list(map(line, reading.records)) == ["h8 i9 j9 k9 a1 a2"]
    assert "read as one game" in warnings(reading)[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8h8", "Move 2: H8 is already taken."),
        ("h8 ii9 j10", 'Move 2: "ii9" is not a point.'),
        ("hh8 i9 j10", 'Move 1: "hh8" is not a point.'),
        ("h8\nii9\nj10", 'Line 2: Move 2: "ii9" is not a point.'),
        ("h8 p16", "Move 2: P16 is off the board"),
        ("0,0, -9,0", "Line 1: 0,0, -9,0 is off the board"),
        ("no moves here", "There is no game in it"),
    ],
)
def test_a_slip_is_named(text, message):
    assert refusal(read, text).startswith(message)


def test_in_a_file_a_taken_point_ends_the_game():
    reading = read("h8 i9 h8 j10", "a.txt")
    assert line(reading.records[0]) == "h8 i9"
    assert warnings(reading)[0].startswith("a.txt: Move 3: H8 is already taken.")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (FIVE, "freestyle"),
        ("a1 a9 b1 b9 c1 c9 e1 e9 f1 g9 d1 h8", "standard"),
        ("b1 a1 c1 g1 d1 c9 e1 e9 f1 h8", "caro"),
        (f"{FIVE} h8", "freestyle"),
    ],
)
def test_the_rule_is_the_first_that_fits(text, rule):
    assert only(text).rules.rule == rule
    assert only(text, rule="renju").rules.rule == "renju"


def test_a_stated_result():
    assert only("h8 i9 0-1").outcome().winner is Colour.WHITE


def test_packed():
    assert packed(moves("h8 pass j10")) == "h8passj10"


@given(any_game().filter(lambda game: game[1]), st.integers(1, 3))
def test_round_trip(game, copies):
    rules, played = game
    data = write([Record.of_moves(Position.empty(rules), played)] * copies, "movelist").data
    options = {"size": (rules.width, rules.height), "connect": rules.connect, "rule": rules.rule}
    records = read(data, **options).records
    assert [(record.rules, record.moves()) for record in records] == [(rules, played)] * copies
    assert only(packed(played), **options).moves() == played
