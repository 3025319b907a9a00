import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.game import Position, Record
from gomoku_app.records import read, write
from gomoku_app.records.formats.movelist import packed
from tests.records.facts import facts, line, lines, only, refusal, warnings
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
        "https://renju-note.example/#g:H8I9J10K2,c:3",
        "0,0, 1,-1, 2,-2, 3,6",
        "https://www.gomocalc.com/#/h8i9j10k2",
        "Moves: h8_i9_j10_k2",
        "H-8 I-9 J-10 K-2",
        "h8–i9 / j10–k2",
        "h,8\ni,9\nj,10\nk,2",
        "1. h8\n1... i9\n2. j10\n2… k2",
        "1. h8 1. ... i9 2. j10 2. ... k2",
        "1. h8    3. j10\n2. i9    4. k2",
        "1. h8 i9 2.\nj10 k2",
        "(1) h8 (2) i9 (3) j10 (4) k2",
        '"1";"h8";"i9"\n"2";"j10";"k2"',
        "| 1 | h8 | i9 |\n|--|--|--|\n| 2 | j10 | k2 |",
        "(h8, i9) (j10, k2)",
        '[\n "h8",\n "i9",\n "j10",\n "k2"\n]',
        "Black: h8, White: i9\nBlack: j10, White: k2",
        "Black h8\nWhite i9\nBlack j10\nWhite k2",
        "1. black h8 2. white i9 3. black j10 4. white k2",
        "B h8 W i9 B j10 W k2",
        "1.黑H8 2.白I9 3.黑J10 4.白K2",
        "1. h8 i9 (1... g7 (1... g8) 2. g9) 2. j10 [2. a1] k2",
        "1. h8! {or i9} i9?! (not g7) 2. j10 swap k2 # k3 loses",
        "1 - h8\n2 - i9\n3-j10 4-k2",
        "Move 1: h8\nMove 2: i9\nMove 3: j10\nMove 4: k2",
        "第1手 黑 H8\n第2手 白 I9\n第3手 黑 J10\n第4手 白 K2",
        "黑1 H8 白2 I9 黑3 J10 白4 K2",
        "●h8 ○i9 ●j10 ○k2",
        "①h8②i9③j10④k2",
        "1. h8 (30) 2. i9 (0:12) 3. j10 {(;-)} 4. k2",
    ],
)
def test_ways_to_type_a_game(text):
    assert lines(text) == ["h8 i9 j10 k2"]
    assert read(text).warnings == []


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Game 3, 2024\n\nh8 i9", ["Game 3, 2024", "", ""]),
        ("15x15\nh8 i9", ["15x15", "", ""]),
        ("Round 1: h8 i9", ["Round 1:", "", ""]),
        ("1. h8 the centre\n2. i9", ["", "the centre", ""]),
        ("1. h8\nHere g7 is usual.\n2. i9", ["", "Here g7 is usual.", ""]),
        ("1.h8 2.i9好棋，很强", ["", "", "好棋，很强"]),
    ],
)
def test_prose_is_kept_as_a_note_with_a_warning(text, notes):
    reading = read(text)
    assert list(map(line, reading.records)) == ["h8 i9"]
    assert [node.comment for node in reading.records[0].root.walk()] == notes
    assert "was kept as a note" in warnings(reading)[0]


def test_a_game_with_notes_is_kept_whole():
    reading = read(
        "Black: Ann\nWhite: 王芳\nDate: 25.04.2024\nRule: Renju\n\n"
        "1. h8 i9?! {好，\nor not} 2. h9 (2. g7! g8 (2... a1)) i10 (1... j9)  # Sharp\n"
        "3. h10 resigns"
    )
    sgf = (
        "(;PB[Ann]PW[王芳]DT[2024-04-25]RU[Renju]RE[B+R];B[hh](;W[ig]DO[]C[好，\nor not]"
        "(;B[hg];W[if]C[Sharp];B[hf])(;B[gi]TE[1](;W[gh])(;W[ao])))(;W[jg]))"
    )
    assert (list(map(facts, reading.records)), reading.warnings) == ([facts(only(sgf))], [])


def test_a_bad_game_is_named_and_the_others_are_read():
    reading = read("1. h8 i9\n1. h8 z9\n1. a1", "a.txt")
    assert list(map(line, reading.records)) == ["h8 i9", "a1"]
    assert warnings(reading)[0].startswith("a.txt: Game 2 was skipped. Line 2: Move 2: Z9 is off")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8 i9 j9\nh8 h9 h7", ["h8 i9 j9", "h8 h9 h7"]),
        ("1. h8 i9\n1. a1", ["h8 i9", "a1"]),
        ("h8 i9 0-1\na1", ["h8 i9", "a1"]),
        (f"{FIVE}\nh8 i9 j9", [FIVE, "h8 i9 j9"]),
        ("h8 i9 j9\nk9\n\nh8 h9 h7\nh6", ["h8 i9 j9 k9", "h8 h9 h7 h6"]),
        ("h8\ni9\n\nh8\nh9", ["h8 i9", "h8 h9"]),
        ("h8 i9 1-0 h8 h9 0-1", ["h8 i9", "h8 h9"]),
        ("1. h8 i9 j9\n2. a1 a2 a3\n3. b1 b2 b3", ["h8 i9 j9", "a1 a2 a3", "b1 b2 b3"]),
        ("1. h8 i9 2. h9\n\na1 a2 a3", ["h8 i9 h9", "a1 a2 a3"]),
        ("Size: 19\ns19\n\nSize: 3\nb2", ["s19", "b2"]),
        ("0,0, -1,0\n-9,0\n0,-1", ["h8 g8", "h9"]),
        ("Game 1: h8 i9\nGame 2: a1 a2", ["h8 i9", "a1 a2"]),
        ("Black: Ann\nh8 i9\nBlack: Bob\na1 a2", ["h8 i9", "a1 a2"]),
        ("gomocalc.com/#/h8i9\ngomocalc.com/#/a1", ["h8 i9", "a1"]),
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
        ("0,0, -9,0", "Move 2: -9,0 is off the board"),
        ("1. h8\n2. i9\n4. i10", "Line 3: Move 3: It is numbered 4."),
        ("1. h8 i9 2. h9 3. h10 i11", "Move 4: It is numbered 3."),
        ("3. h10 i11 a1 a2", "Move 1: It is numbered 3."),
        ("1... i9 2. h9", "Move 1: It is numbered 1."),
        ("black:\n- h8\n- h9\nwhite:\n- i9", "Line 3: Move 2: H9 is not named"),
        ("5. h8 6. i9", "Move 1: It is numbered 5."),
        ("Black: h8 h9 h10\nWhite: i9 i10", "Line 1: Move 2: H9 is not named as the side to move."),
        ("Black: h8, Black: i9", "Move 2: I9 is not named"),
        ("1. h8 i9 2. h9 threatens h10", 'Move 4: "threatens" is not a point. If it is a note'),
        ("h8 i9 (g7 g8 j10", 'Move 3: "(g7" is not a point.'),
        ("h8 {unclosed i9", 'Move 2: "{unclosed" is not a point.'),
        ("h8\nс5\nj10", 'Line 2: Move 2: "с5" is not a point.'),
        ("h8 i9 k", 'Move 3: "k" is not a point.'),
        ('{"black": "H8H9", "white": "I9"}', "There is no game in it"),
        ('{\n"a": [\n{\n"black": "H8H9",\n"white": "I9"\n}\n]\n}', "There is no game in it"),
        ('[["h8", "i9"], ["a1", "a2"]]', "Move 1: "),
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


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        ("h8 i9 0-1", ["white"]),
        ("h8 i9 ½–½", [None]),
        ("h8 i9 (1:0)", ["black"]),
        ("h8 i9\nBlack resigns.", ["white"]),
        ("h8 i9\nResult: 0-1\n\nResult: B+R\na1", ["white", "black"]),
        ("Result: 1-0\nh8 i9\nResult: 0-1\na1 a2", ["black", "white"]),
        ("h8 i9\nResult: 1-0\na1 a2\nResult: 0-1", ["black", "white"]),
        ("h8 i9 黑胜", ["black"]),
        ("1-0 h8 i9\n0-1 a1 a2", ["black", "white"]),
        ("white h8 i9 j9\nblack a1 a2 a3", ["white", "black"]),
    ],
)
def test_a_stated_result(text, winners):
    assert [record.result.winner for record in read(text).records] == winners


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
