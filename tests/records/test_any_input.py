import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku_app.game import GomokuError
from gomoku_app.records import limits, read, write
from gomoku_app.records.reader import MOST_WARNINGS
from gomoku_app.text import explain
from tests.records.facts import RENLIB, facts, lines, only, refusal, warnings

TEXTS = [
    "(;SZ[15]PB[A]RE[B+R]\nAB[aa:ab]PL[B];B[hh]C[x\\]](;W[ig])(;AE[aa];W[]))\n",
    "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,31\none\ntwo\n-1\n1,Renju\n",
    '[Black "a"]\n[Date "2021.01.06"]\n[GameType "61,15"]\n\n1. h8 i9 1-0\n',
    "1. h8\n2. i9!\n(2. g7 3. g8)\n3. h9\n",
    "15\n15\n2\n7 7\n6 8\n",
    "{[C5][a][b][1-0][2024.08.01][Cup];B(H,8)\n;W(I,9)}\n",
    '<database>\n<player id="1" name="A"/><game black="1"><move>h8 i9</move></game></database>',
]
SAMPLES = [*(text.encode() for text in TEXTS), RENLIB + b"\x78\x08ab\0\0\x69\xc1\0\1A\0\x01\x40"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(text, save):
    assert facts(only(save(text), name="wrong.lib")) == facts(only(text))


@pytest.mark.parametrize("text", TEXTS[:3])
@pytest.mark.parametrize(
    ("title", "encoding"), [("五子棋对局", "gbk"), ("連珠の棋譜", "shift_jis")]
)
def test_a_title_above_a_file_is_skipped(text, title, encoding):
    reading = read(f"{title}\n{text}".encode(encoding))
    assert facts(reading.records[0]) == facts(only(text))
    assert warnings(reading) == [f'Line 1: "{title}" is not part of a game and was skipped.']


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        ("花月", "gbk", "UTF-8"),
        ("花月", "utf-8", "gb2312"),
        ("开局\b黑棋", "gbk", "gb2312"),
        ("黑方誠慭", "gbk", "ISO-8859-1"),  # Second bytes that are \ and ].
        ("表ソ名人", "shift_jis", ""),
        ("黑棋必勝", "big5", "Big5"),
        ("Jürgen Äijälä", "latin-1", ""),
        ("Рэндзю клуб Юг и Север", "cp1251", ""),
        ("Иванов", "cp1251", ""),
        ("Jörg O’Neil", "cp1252", ""),
        ("José", "cp1252", "ISO-8859-1"),
        ("林大明", "big5", ""),
        ("김철수", "cp949", ""),
        ("吴镝", "gbk", "gb2312"),  # Undeclared, it is as likely to be Russian.
        ("Иванов", "koi8-r", "KOI8-R"),
        ("Dvořák", "iso8859-2", "ISO-8859-2"),
        ("中村茂", "euc-jp", "EUC-JP"),
        ("Müller", "cp1252", "nonsense"),
    ],
)
def test_encodings(name, encoding, declared):
    long_game = ";B[]C[a quiet move];W[]" * 200
    for moves in (";B[hh]", long_game):
        assert only(f"(;CA[{declared}]PB[{name}]{moves})".encode(encoding)).black == name


def test_a_name_far_into_a_large_file_decides_the_encoding():
    data = b"(;C[" + b"word " * 100_000 + "])(;PB[Иванов])".encode("cp1251")
    assert read(data).records[1].black == "Иванов"


def test_an_encoding_that_is_given_is_used():
    assert only("(;CA[gb2312]PB[Ян])".encode("cp866"), encoding="cp866").black == "Ян"
    for wrong in ("klingon", "base64", "a\0"):
        assert "is not an encoding" in refusal(read, b"h8", encoding=wrong)


def test_a_damaged_character_is_replaced_with_a_warning():
    reading = read("(;C[五子棋很好玩".encode() + b"\xff];B[hh])", encoding="utf-8")
    assert reading.records[0].root.comment == "五子棋很好玩\ufffd"
    assert "could not be decoded" in warnings(reading)[0]


def test_a_file_that_is_not_the_utf8_it_declares_gets_a_warning():
    reading = read("(;CA[UTF-8]C[五子棋很好玩])".encode("gbk"))
    assert "so it was read as gb18030" in warnings(reading)[0]


def check_game_or_clean_error(data):
    try:
        reading = read(data, "file")
    except GomokuError as error:
        assert explain(error).startswith(("file: ", "file/"))
        return
    assert all(warnings(reading))
    again = read(write(reading.records, "sgf").data)
    assert list(map(facts, again.records)) == list(map(facts, reading.records))
    assert [r.outcome() for r in again.records] == [r.outcome() for r in reading.records]


@settings(max_examples=250)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_mutated_file_gives_a_game_or_a_clean_error(sample, data):
    pieces = st.binary(max_size=2) | st.sampled_from([bytes([byte]) for byte in b"()[];\\,\n9"])
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(sample)))
        sample = sample[:at] + data.draw(pieces) + sample[at + data.draw(st.integers(0, 4)) :]
    check_game_or_clean_error(sample)


@pytest.mark.parametrize(
    "data",
    [
        RENLIB + b"\x78\x41\x00\x01a\r\nb\x00\x00",  # A line break in a label.
        b"(;RE[W+Resign]RE[W+Resign]DT[1][2]RU[])",  # Header properties twice, or empty.
        b"(;RE[Void]AB[aa:ae])",  # A win on the board, and a result that says otherwise.
        b"(;END[soon]AB[aa:ae])",  # Another program's property with a name of ours.
        rb"(;C[(;GM[4\]PB[x])",  # A note that quotes the start of a game.
        b"(;;PL[])",  # A setup that changes nothing.
    ],
)
def test_what_fuzzing_found(data):
    check_game_or_clean_error(data)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(limits.MOST_BYTES + 1), "250 MB"),
        (lambda: RENLIB + bytes(5_000_000), "5 MB"),
        (lambda: b"h8" * 5_000_000, "5 MB"),
        (lambda: "(" + ";" * (limits.MOST_MOVES + 1), "2500000 moves"),
        (lambda: "(;GM[4])" * (limits.MOST_GAMES + 1), "50000 games"),
        (lambda: "<database>" + "<game />" * (limits.MOST_GAMES + 1), "50000 games"),
        (lambda: "(;SZ[22]" + ";AE[aa:vv]" * 2100, "1000000 setup stones"),
    ],
)
def test_limits(make, message):
    assert f"the limit of {message}" in refusal(read, make())


def test_warnings_are_counted_past_a_screenful():
    text = "(;;B[hh]" + "(;W[hh])" * 25 + ")"
    assert warnings(read(text))[MOST_WARNINGS:] == ["Warnings not shown: 5."]
    assert lines(text) == ["h8"]


def test_formats_load_on_first_use():
    code = "import sys, gomoku_app.records; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[-1] for name in loaded if ".records." in name} == {"api", "values"}
