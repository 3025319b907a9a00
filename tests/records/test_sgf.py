import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf, sgf_grammar

from gomoku_app.game import PASS, Colour, Ending, Node, Outcome, Position, Record, Rule, Rules
from gomoku_app.game.record import Setup
from gomoku_app.records import read, write
from tests.records.facts import facts, line, lines, only, refusal, warnings
from tests.support.boards import any_game, any_rules, moves

TEXT = st.text(st.sampled_from("[]\\():;\n\t \x1b五é") | st.characters(codec="utf-8"), max_size=8)
TEXT = TEXT.map(lambda text: text.replace("\r", ""))
NAMES = TEXT.map(lambda name: name if name.strip() else "")
PROPERTIES = st.dictionaries(
    st.sampled_from(["LB", "XY", "5A", "GN"]), st.lists(TEXT, min_size=1, max_size=2), max_size=2
)
COLOURS = st.sampled_from(Colour)


@st.composite
def any_record(draw):
    rules = draw(any_rules())
    points = st.sampled_from(list(rules.points()))
    stones = draw(st.lists(points, unique=True, max_size=4))
    record = Record(Position.set_up(rules, stones[::2], stones[1::2], draw(COLOURS)))
    positions = {record.root: record.start}
    for _ in range(draw(st.integers(0, 12))):
        parent = draw(st.sampled_from(list(positions)))
        node, spot = Node(parent=parent), draw(points)
        kind = draw(st.sampled_from(["move", "move", "note", "black", "white", "empty"]))
        if kind == "move":
            node.move, node.colour = PASS if positions[parent][spot] else spot, draw(COLOURS)
        elif kind != "note":
            node.setup = Setup(**{kind: frozenset([spot])}, to_move=draw(st.none() | COLOURS))
        parent.children.append(node)
        positions[node] = node.after(positions[parent])
    for node in positions:
        node.comment, node.properties = draw(TEXT), draw(PROPERTIES)
    record.black, record.white = draw(NAMES), draw(NAMES)
    record.date = draw(st.sampled_from(["", "2024-02-29", "last spring"]))
    if ending := draw(st.none() | st.sampled_from(Ending)):
        five = tuple(sorted(rules.points()))[:3] if ending is Ending.LINE else ()
        record.result = Outcome(ending, draw(st.none() | COLOURS), five)
    return record


@given(st.lists(any_record(), min_size=1, max_size=2))
def test_everything_in_a_record_round_trips(records):
    writing = write(records, "sgf")
    reading = read(writing.data)
    assert list(map(facts, reading.records)) == list(map(facts, records))
    assert writing.warnings == reading.warnings == []


@given(any_game(), TEXT)
def test_sgfmill_reads_what_we_write(game, comment):
    rules, played = game
    record = Record.of_moves(Position.empty(rules), played)
    record.root.comment = comment
    data = write([record], "sgf").data
    (root, *nodes) = sgf_grammar.parse_sgf_game(data).sequence
    assert len(nodes) == len(played)
    text = sgf_grammar.text_value(root.get("C", [b""])[0]).decode()
    assert text.split() == comment.split()
    if rules.width == rules.height:  # It knows no other boards.
        read_back = sgf.Sgf_game.from_bytes(data).get_main_sequence()[1:]
        assert [node.get_move()[1] for node in read_back] == [(p.row, p.column) for p in played]


def test_a_win_on_the_board_is_told_to_other_programs():
    record = Record.of_moves(Position.empty(Rules(3, 3, 3)), moves("a1 b1 a2 b2 a3"))
    data = write([record], "sgf").data
    assert sgf.Sgf_game.from_bytes(data).get_winner() == "b"
    assert facts(only(data)) == facts(record)


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[1]SZ[15];B[hh];W[ig])",
        "(;GM[5];B[hh];W[ig];)",
        "(;GM[4]B[hh]W[ig]SZ[15])",
        "(GM[4]SZ[ 15 ]\n;B [hh]\n;W\n[ig]\n)",
        "(;5A[gg][hh];B[HH];W[IG](;)(;B[aa]))",
        "(;GaMe[4];Black[hh];White[ig])",
        "(;b[h8];w[i9])",
        ";B[hh];W[ig]",
        "（；Ｂ［ｈｈ］；Ｗ［ｉｇ］）",
    ],
)
def test_dialects(text):
    assert lines(text) == ["h8 i9"]
    assert read(text).warnings == []


def test_passes():
    assert lines("(;B[];W[tt])(;SZ[20];B[tt])") == ["pass pass", "t1"]


def test_text_around_games_is_named():
    reading = read("Club night\n(;B[hh])\n\n(;B[aa])\n--- the end", "club.sgf")
    assert list(map(line, reading.records)) == ["h8", "a15"]
    assert warnings(reading) == [
        'club.sgf: Line 1: "Club night" is not part of a game and was skipped.',
        'club.sgf: Line 5: "--- the end" is not part of a game and was skipped.',
    ]


@pytest.mark.parametrize("end", ["", ";", ";B", ";B[a", "C[half\\"])
def test_a_file_cut_short_keeps_its_moves(end):
    reading = read("(;B[hh];W[ig]" + end)
    assert line(reading.records[0]) == "h8 i9"
    assert "stops in the middle" in warnings(reading)[0]


def test_a_taken_point_ends_only_its_branch():
    reading = read("(;;B[hh](;W[aa];B[hh];W[bb])(;W[bb];AE[hh];B[hh])(;W[hh]))")
    played = [str(node.move) for node in reading.records[0].root.walk() if node.move]
    assert played == ["h8", "a15", "b14", "h8"]
    assert [text[:29] for text in warnings(reading)] == [
        "Move 3: H8 is already taken. ",
        "Move 2: H8 is already taken. ",
    ]


def test_setup_in_a_later_node_is_on_the_board():
    record = only("(;SZ[15];B[hh];AB[aa:ba]AW[hh]PL[B];B[oo])")
    position = record.final_position()
    assert position.stones.of(Colour.BLACK) == moves("o1 a15 b15")
    assert position.stones.of(Colour.WHITE) == moves("h8")


@pytest.mark.parametrize(
    ("root", "to_move"),
    [("AB[hh]", "white"), ("AB[hh]PL[B]", "black"), ("AB[hh]AW[aa]", "black"), (";W[aa]", "white")],
)
def test_who_starts(root, to_move):
    assert only(f"(;{root})").start.to_move == to_move


@pytest.mark.parametrize(
    ("words", "rule"),
    [("4", "renju"), ("1", "standard"), ("9", "caro-exact"), ("Soosyrv-8", "renju"), ("?", None)],
)
def test_rules_keep_their_wording(words, rule):
    record = only(f"(;RU[{words}])")
    assert record.rules.rule == (rule or "freestyle")
    assert f"RU[{words}]".encode() in write([record], "sgf").data
    overridden = read(f"(;RU[{words}])", rule="caro").records
    assert only(write(overridden, "sgf").data).rules.rule is Rule.CARO


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("B+R", Outcome(Ending.RESIGNATION, Colour.BLACK)),
        ("W+Time", Outcome(Ending.TIME, Colour.WHITE)),
        ("B+1", Outcome(Ending.STATED, Colour.BLACK)),
        ("Draw", Outcome(Ending.STATED)),
        ("B+Draw", Outcome(Ending.STATED)),
        ("Void", None),
    ],
)
def test_results(words, result):
    assert only(f"(;RE[{words}])").result == result


@pytest.mark.parametrize(
    ("words", "date"),
    [
        ("2021.11.04 18:40:20", "2021-11-04"),
        ("2024年4月25日", "2024-04-25"),
        ("25.04.2024", "2024-04-25"),
        ("03/04/2024", "03/04/2024"),
        ("2023-02-30", "2023-02-30"),
    ],
)
def test_dates(words, date):
    assert only(f"(;DT[{words}])").date == date


def test_an_edit_outranks_the_old_wording():
    record = only("(;DT[2021.11.04]RE[B+1])")
    record.date, record.result = "2022-01-01", None
    again = only(write([record], "sgf").data)
    assert (again.date, again.result) == ("2022-01-01", None)


def test_a_property_name_cannot_break_the_file():
    record = only("(;B[hh])")
    record.root.children[0].properties = {"W": ["aa"], "x);(": [""]}
    writing = write([record], "sgf")
    assert lines(writing.data) == ["h8"]
    assert warnings(writing) == ["This format does not keep these properties: W, x);(."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;B[hh]\n;W[pp])", "Line 2: W[pp] is off the board"),
        ("(;B[hh]\n\n;W[!])", 'Line 3: "!" is not a valid value of W.'),
        ("(;B[hh]\n;W ig])", 'Line 2: "W ig])" is not an SGF property'),
        ("(;SZ[25])", "Line 1: A board is from 3x3 to 22x22, not 25x25."),
    ],
)
def test_errors_name_the_file_the_place_and_the_problem(text, message):
    assert refusal(read, text, "a.sgf").startswith(f"a.sgf: {message}")


def test_a_deep_tree_needs_no_recursion():
    record = only("(;" + "(;B[])(;W[]" * 3000 + ")" * 3001)
    assert facts(only(write([record], "sgf").data)) == facts(record)
    assert sum(1 for _ in record.root.walk()) == 6001


@pytest.mark.parametrize(
    ("bad", "kept", "warning"),
    [
        ("(;GM[4];B[hh];W[zz])", [], "Game 2 was skipped. Line 2: W[zz] is off the board"),
        ("(;GM[4]SZ[99])", [], "Game 2 was skipped. Line 2: A board is from"),
        ("(;GM[4];B[hh]C[see [1] below])", [], 'Game 2 was skipped. Line 2: "below])" is not'),
        ("(;GM[4];B[hh];W[ig]", ["h8 i9"], "Game 2: It stops in the middle"),
        ("(;GM[4];B[hh](;W[ig])", ["h8 i9"], "Game 2: It stops in the middle"),
        ("(;GM[4];B[hh];W[ig)", ["h8"], "Game 2: It stops in the middle"),
        (r"(;GM[4];B[hh]C[C:\])", ["h8"], "Game 2: It stops in the middle"),
        (r"(;GM[4];B[hh]C[C:\];W[ig])", ["h8"], 'Line 2: The text of C runs on into ";W[ig"'),
        ("(;GM[4];B[hh]C[good;W[ig])", ["h8"], 'Line 2: The text of C runs on into ";W[ig"'),
    ],
)
def test_a_bad_game_costs_no_other(bad, kept, warning):
    reading = read(f"(;GM[4];B[aa])\n{bad}\n(;GM[4];B[bb])\n(;GM[4];B[cc])")
    assert list(map(line, reading.records)) == ["a15", *kept, "b14", "c13"]
    assert [text[: len(warning)] for text in warnings(reading)] == [warning]


def test_the_facts_of_a_game_may_follow_the_root():
    record = only("(;FF[4];SZ[19]PB[Ann]RU[Renju];B[aa];W[bb]RE[W+R])")
    assert (record.black, record.result.winner, line(record)) == ("Ann", "white", "a19 b18")
    assert record.rules == Rules(19, 19, 5, Rule.RENJU)


@pytest.mark.parametrize("text", [r"AP[My\:App:1.0]", r"LB[aa:1\:0]"])
def test_a_colon_inside_a_composed_value_stays_escaped(text):
    assert text.encode() in write(read(f"(;{text})").records, "sgf").data


def test_a_resignation_written_as_a_move_is_the_result():
    record = only("(;B[hh];W[Resign])")
    assert (line(record), record.result) == ("h8", Outcome(Ending.RESIGNATION, Colour.BLACK))
