import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.game import Colour, Position, Record, Rule, Rules
from gomoku_app.records import read, write
from tests.records.facts import RENLIB, facts, line, lines, only, refusal, warnings
from tests.support.boards import any_game

PSQ = "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,456\r\n1,1\r\n"
TAGS = '[Black "first"]\n[White "second"]\n[Result "1-0"]\n[GameType "61,15"]\n\n'


def test_psq_with_a_footer():
    record = only(PSQ + "one.zip\r\ntwo.zip\r\n-1\r\n2,Renju\r\n")
    assert (line(record), record.black, record.white) == ("h8 i9 a15", "one.zip", "two.zip")
    assert (record.rules.rule, record.result) == (Rule.RENJU, None)
    assert b"\r\n9,7,456\r\n" in write([record], "psq").data


def test_psq_takes_the_winner_from_the_judges_file_name():
    assert only(PSQ + "-1\n2,Renju", name="cup/3_1_0_1.psq").result.winner is Colour.BLACK
    assert only(PSQ + "-1\n0,Renju").result.winner is None


def test_psq_whose_last_move_is_on_a_stone():
    reading = read(PSQ + "8,8,5\r\n-1\r\n")
    assert line(reading.records[0]) == "h8 i9 a15"
    assert "Move 4: H8 is already taken." in warnings(reading)[0]


def test_psq_does_not_take_a_damaged_last_move_for_a_name():
    reading = read(PSQ + "4,x,0\none\ntwo\n-1")
    assert (reading.records[0].black, reading.records[0].white) == ("one", "two")
    assert warnings(reading) == ['Line 5: "4,x,0" is not part of a game and was skipped.']


def test_psq_errors_name_the_line():
    assert refusal(read, PSQ + "16,1,0").startswith("Line 5: 16,1 is off the board")
    assert refusal(read, PSQ + "4,x,0\n5,5,0") == 'Line 5: "4,x,0" is not a move.'


@given(any_game(), st.text(max_size=6) | st.sampled_from(["1,2", "-1", "0,Caro", "a\nb", "五"]))
def test_psq_round_trip(game, name):
    rules, played = game
    record = Record.of_moves(Position.empty(rules), played)
    record.black = name
    writing = write([record], "psq")
    again = only(writing.data, connect=rules.connect)
    assert (again.rules, again.moves()) == (rules, played)
    assert (again.black != name) == any("names" in text for text in warnings(writing))


@pytest.mark.parametrize(
    ("turns", "played", "black"),
    [
        ("1. a1 a2 2. a3 a4", "a1 a2 a3 a4", "first"),
        ("1. a1 a2 2. a3 black 3. a4", "a1 a2 a3 a4", "second"),
        ("1. a1 a2 2. a3 white 3.\n-- a4 4. -- a5", "a1 a2 a3 a4 pass a5", "first"),
        ("1. a1 a2 2. a3 a4 3. a5 -- 4. black a6", "a1 a2 a3 a4 a5 a6", "first"),
        ("1. a1 a2 2. a3 a4 3. a5 -- 4. white -- 5. a6", "a1 a2 a3 a4 a5 a6", "second"),
    ],
)
def test_playok_seats_become_colours(turns, played, black):
    record = only(f"{TAGS}{turns} 1-0\n")
    assert (line(record), record.black, record.rules.rule) == (played, black, Rule.STANDARD)
    assert record.result.winner == ("black" if black == "first" else "white")
    assert lines(turns) == [played]


def test_playok_with_a_game_cut_short():
    reading = read(f"{TAGS}1. h8 i9 1-0\n\n{TAGS}1. a1 ")
    assert list(map(line, reading.records)) == ["h8 i9", "a1"]
    assert warnings(reading)[0].startswith("Line 8: It stops in the middle")


def test_playok_refuses_other_games():
    assert "not five in a row" in refusal(read, '[GameType "20"]\n\n1. a1 a2')


def test_renlib_tree_with_notes():
    nodes = [
        b"\x00\x00",
        b"\x78\x08" + "标题\x08正文".encode("gbk") + b"\x00",
        b"\x69\x81\x00\x01A\x00",
        b"\x00\x00",
        b"\x01\x50",
        b"\xef\x48ab\x00\x0a",
    ]
    reading = read(RENLIB + b"".join(nodes) + b"\x0a")
    (record,) = reading.records
    assert (line(record), record.rules.rule) == ("h8 i9 pass a15", Rule.RENJU)
    (first,) = record.root.children
    assert (first.comment, first.properties) == ("标题\n正文", {"LB": ["ig:A"]})
    other = first.children[1]
    assert (str(other.move), other.colour, other.comment) == ("o1", Colour.WHITE, "ab")
    assert reading.warnings == []


def test_renlib_without_a_header():
    assert lines(b"\x78\x00\x69\x00\x01\x40") == ["h8 i9 a15"]


def test_damaged_renlib():
    assert "stops in the middle" in warnings(read(RENLIB + b"\x78\x00\x69"))[0]
    assert "Byte 23: The rest" in warnings(read(RENLIB + b"\x78\x40\x69\x40"))[0]
    assert refusal(read, RENLIB + b"\x78\x00\xf0\x40") == 'Byte 23: "0xF0" is not a move.'
    assert "no game in it" in refusal(read, b"!<arch>\n/   0   \0\0\0\x01", "linker.lib")


@pytest.mark.parametrize("format", ["psq", "movelist"])
@pytest.mark.parametrize(
    ("sgf", "loss"),
    [
        ("(;(;B[hh])(;B[aa]))", "variations"),
        ("(;;B[hh]C[Good])", "comments"),
        ("(;;B[hh]LB[aa:A])", "these properties: LB"),
        ("(;DT[2024-01-01];B[hh])", "the date"),
        ("(;RE[W+R];B[hh])", "the stated result"),
        ("(;LINE[4];B[hh])", "--connect 4"),
        ("(;AB[hh]PL[W])", "they became moves"),
        ("(;;B[hh];B[aa])", "cannot hold move 2"),
        ("(;;B[hh];AW[aa];W[bb])", "cannot hold move 2"),
    ],
)
def test_what_a_format_cannot_hold_is_named(format, sgf, loss):
    writing = write(read(sgf).records, format)
    (warning,) = warnings(writing)
    assert loss in warning
    assert lines(writing.data) == ["h8"]


def test_losses_of_one_format():
    records = read("(;SZ[20]RU[Renju]PB[A];B[hh];W[];B[aa])(;;B[hh])").records
    assert [warning.problem.name for warning in write(records, "psq").warnings] == [
        "LOST_GAMES",
        "LOST_MOVES",
    ]
    assert [warning.problem.name for warning in write(records, "movelist").warnings] == [
        "LOST_NAMES",
        "LOST_SIZE",
        "LOST_RULE",
    ]


def test_what_cannot_be_written_at_all():
    assert "Write it as .sgf" in refusal(write, read("(;AW[hh])").records, "psq")
    assert "only read" in refusal(write, read("h8").records, "playok")
    assert "nothing" in refusal(write, [Record(Position.empty(Rules()))], "movelist")


@pytest.mark.parametrize(
    "text",
    [
        PSQ.replace("8,8,0", "8;8;0").replace("9,7,456", "9;7;456"),
        PSQ.replace(",", "\t"),
        '"Piskvorky 15x15"," 11:11"," 0"\n"8","8","0"\n,,\n9,7,456\n1,1,\n-1,,',
    ],
)
def test_psq_as_a_spreadsheet_saves_it(text):
    assert facts(only(text + '\n"one";;\ntwo\t')) == facts(only(PSQ + "one\ntwo"))
    assert read(text).warnings == []


def test_psq_with_no_move_that_can_be_read_is_refused():
    assert refusal(read, "Piskvorky 15x15\n8 8 0\n9 7 0") == 'Line 2: "8 8 0" is not a move.'


def test_playok_skips_a_bad_game_and_reads_both_types():
    games = [("60,15", "h8"), ("61,15", "z8"), ("20", "e4"), ("61,15", "a1")]
    reading = read("".join(f'[GameType "{kind}"]\n1. {move} 1-0\n' for kind, move in games))
    assert (list(map(line, reading.records)), reading.skipped) == (["h8", "a1"], 2)
    assert warnings(reading)[0].startswith("Game 2 was skipped. Line 4: Z8 is off the board")


def test_a_renlib_label_on_an_empty_point_is_no_variation():
    record = only(RENLIB + b"\x78\x00" + b"\x69\xc3\x00\x01A\x00" + b"\x01\x40")
    (first,) = record.root.children
    assert first.properties == {"LB": ["ig:A"]}
    assert [(str(node.move), node.colour) for node in first.children] == [("a15", "white")]


def test_a_line_in_another_encoding_does_not_spoil_a_renlib_book():
    notes = {"黑棋必胜的开局，白棋没有好的防守": "gbk", "Svart vinner då.": "cp1252", "弱": "gbk"}
    texts = [note.encode(encoding) for note, encoding in notes.items()]
    padded = [text + bytes(2 - len(text) % 2) for text in texts]
    reading = read(
        RENLIB + b"".join(bytes([code, 8]) + text for code, text in enumerate(padded, 1))
    )
    first, swedish, last = (node.comment for node in reading.records[0].root.main_line())
    assert [first, swedish[:14], last] == [
        "黑棋必胜的开局，白棋没有好的防守",
        "Svart vinner d",
        "弱",
    ]
    assert "could not be decoded" in warnings(reading)[0]


def test_a_position_that_renlib_saved_is_whole_and_a_cut_tree_is_not():
    assert read(RENLIB + b"\x78\x00\x69\x00").warnings == []
    for cut in (b"\x78\x00\x69\x80", b"\x78\x00\x69\xc0\x68\x00", b"\x78\x08ab"):
        assert "stops in the middle" in warnings(read(RENLIB + cut))[0]


@pytest.mark.parametrize(("stored", "comment"), [(b"Goo\xe4", "Good"), (b"Ba\xe4\0", "Bad")])
def test_an_old_style_renlib_comment(stored, comment):
    record = only(RENLIB + b"\x78\x20" + stored + b"\x69\x40")
    assert (line(record), record.root.children[0].comment) == ("h8 i9", comment)


@pytest.mark.parametrize(("number", "rule"), enumerate(["freestyle", "standard", "renju"]))
def test_an_old_sav_has_the_rule_in_place_of_the_width(number, rule):
    record = only(f"13\n{number}\n2\n6 6\n0 1\n")
    assert (line(record), record.rules) == ("g7 b13", Rules(13, 13, 5, Rule(rule)))


def test_sav():
    record = only("9\n7\n3\n0 0\n8 6\n1 2\n")
    assert (line(record), record.rules) == ("a9 g1 c8", Rules(7, 9))
    assert "stops in the middle" in warnings(read("15\n15\n2\n7 7\n"))[0]
    assert refusal(read, "15\n15\n2\n7 7\n15 0").startswith("Line 5: 15 0 is off the board")


def test_pos():
    assert lines(b"\x04\x70\xf0\x00\xe0") == ["h8 pass a15 o1"]
    assert lines(b"\tpabcdefgh", name="game.POS")[0].startswith("h8 h9 i9")
    assert lines(b"\th8 i9,a1\n") == ["h8 i9 a1"]  # A text of the right length.


def test_the_contest_s_form():
    game = "{[C5][甲队][乙队][后手胜][2024.08.01 10:00 某地][CCGC];B(H,8)MARK[1];W(I,9)}\n"
    reading = read((game.replace("C5", "C6") + game).encode("gbk"))
    (record,) = reading.records
    assert (line(record), record.white, record.date) == ("h8 i9", "乙队", "2024-08-01")
    assert (record.result.winner, record.root.properties["EV"]) == ("white", ["CCGC"])
    assert warnings(reading) == ['Game 1 was skipped. Line 1: Game type "C6" is not five in a row.']


RIF = """<?xml version="1.0"?>
<database>
<rules><rule id="1" name="Soosyrv-8" category="1"><info/></rule>
<rule id="2" name="Swap2" category="2"/></rules>
<players><player id="1" name="Jörg" surname="O&apos;Neil"/><player id="2" surname="Ян" /></players>
<games>
<game id="1" tournament="1" round="3" rule="1" black="2" white="1" bresult="0" swap="R" alt="g7">
<move>h8 i9</move><info>Time &amp; tide</info></game>
<game id="2" rule="1"><move>h8 z9</move></game>
<!-- <game id="3"><move>a1</move></game> -->
<game id="4"><move>h8</move><info>A & B</info></game>
<game id="5" rule="2" black="9" bresult="0.5"><move></move></game>
</games>
<tournaments><tournament id="1" name="Open" start="2024-04-06"/></tournaments>
</database>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rif_joins_its_tables_and_skips_bad_games(encoding):
    reading = read(RIF.encode(encoding))
    first, last = reading.records
    sgf = "PB[Ян]PW[Jörg O'Neil]DT[2024-04-06]RE[W+]EV[Open]RO[3]RU[Soosyrv-8]C[Time & tide]"
    assert facts(first) == facts(only(f"(;{sgf}GC[swap: R\nalt: g7];B[hh];W[ig])"))
    assert (last.rules.rule, last.black, last.result.winner) == ("standard", "", None)
    assert [text[:36] for text in warnings(reading)] == [
        "Game 2 was skipped. Line 9: Z9 is of",
        "Game 3 was skipped. Line 11: It is n",
    ]


def test_a_bad_byte_in_a_rif_costs_one_character():
    record = read(RIF.encode().replace(b"tide", b"t\xefde")).records[0]
    assert (record.black, record.root.comment) == ("Ян", "Time & t\ufffdde")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_that_declares_entities_is_refused(encoding):
    text = RIF.replace("<database>", '<!DOCTYPE database [<!ENTITY a "aa">]><database>')
    assert "declares XML entities" in refusal(read, text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("{{C5}[a][b][先手胜][2024.08.01][Cup];B(H,8);W(I,9)}", ["h8 i9"]),
        ("B(H,8);W(I,9);B(A,1)", ["h8 i9 a1"]),
        ("{;B(H,8)MARK[1];W(I,9);}", ["h8 i9"]),
        ("B(H,8)\nW(I,9)\nB(A,1)\n", ["h8 i9 a1"]),
        ("B(H,8);W(I,9)\nB(H,8);W(A,1)\n", ["h8 i9", "h8 a1"]),
    ],
)
def test_the_contest_s_form_as_small_programs_write_it(text, games):
    reading = read(text)
    assert (list(map(line, reading.records)), reading.warnings) == (games, [])
    assert reading.records[0].rules.rule is Rule.RENJU


BLACK_SIX = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8"


@pytest.mark.parametrize(
    ("text", "rule", "winner"),
    [
        (f"{BLACK_SIX} 0-1", "renju", "white"),
        (f"{BLACK_SIX} 1-0", "freestyle", "black"),
        (BLACK_SIX, "freestyle", "black"),
        (f"o15 {BLACK_SIX} 1-0", "standard", "black"),
        (f"Rule: freestyle\n{BLACK_SIX} 0-1", "freestyle", "black"),
        ("c8 a1 d8 a3 e8 a5 f8 a7 g8 0-1", "freestyle", "black"),
    ],
)
def test_a_stated_result_says_whether_a_final_overline_won(text, rule, winner):
    record = only(text)
    assert (record.rules.rule, record.outcome().winner) == (rule, winner)


@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode])
def test_a_playok_link_that_carries_the_game_in_base64(encode):
    text = f"{TAGS}1. h8 i9 1-0\n".replace("first", "???>>>")
    link = f"https://www.playok.com/p/?g=gm.{encode(text.encode()).decode()}"
    for form in (link, link.rstrip("="), link.replace("=", "%3D").replace("%3D", "=", 1) + "#2"):
        assert facts(only(form)) == facts(only(text))
    assert "stops in the middle" in warnings(read(link.rstrip("=")[:-7]))[0]


def test_a_table_of_results_has_no_games():
    assert "only a result" in refusal(read, '[Black "a"]\n[Result "1-0"]\n\n1. d4 d5 1-0\n' * 2)
    assert lines(f"{TAGS}1. d4 d5 1-0") == ["d4 d5"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(;PL[X];B[hh];W[ig])", "X"),
        ("(;SZ[big];B[hh];W[ig])", "big"),
        ("(;LINE[five];B[hh];W[ig])", "five"),
        ("(;AB[aa][!!];B[hh];W[ig])", "!!"),
        ("(;AB[aa]AW[aa];B[hh];W[ig])", "A15"),
        ("(;RE[B+]END[line][!!];B[hh];W[ig])", "!!"),
        ("Piskvorky 15x15\n8,8,soon\n9,7,0", "soon"),
        ("Size: big\nh8 i9", "big"),
        ('[GameType "61,big"]\n1. h8 i9 1-0', "big"),
    ],
)
def test_a_bad_value_that_is_no_move_costs_only_a_warning(text, value):
    reading = read(text)
    assert list(map(line, reading.records)) == ["h8 i9"]
    (warning,) = warnings(reading)
    assert value in warning
