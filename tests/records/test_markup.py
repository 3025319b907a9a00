import pytest

from gomoku_app.game import GomokuError, Rules
from gomoku_app.game.symmetry import Transform
from gomoku_app.records import markup, read, write
from gomoku_app.records.formats.movelist.writing import gomocalc_link
from tests.support.boards import moves, played, point

STUDY = "(;AB[aa]OPENING[swap1][h9];B[hg]LB[ba:x:y]TR[ca:da]AR[aa:bb](;W[ih]AW[ab])(;W[]))"


def text(record):
    return write([record], "sgf").data.decode()


def test_turning_moves_everything_and_four_turns_change_nothing():
    [record] = read(STUDY).records
    before, clockwise = text(record), Transform(True, up=-1, higher=14)
    markup.transform(record, clockwise)
    for piece in ("AB[oa]", "[i8]", "B[ih]", "LB[ob:x\\:y]", "AR[oa:nb]", "AW[na]W[hi]"):
        assert piece in text(record)
    assert markup.marks_of(record.root.children[0], Rules()) == set(moves("o13 o12"))
    for _ in range(3):
        markup.transform(record, clockwise)
    assert text(record) == before


def test_a_shift_off_the_board_changes_nothing():
    [record] = read("(;B[hh](;W[ii])(;W[ai]))").records
    before = text(record)
    with pytest.raises(GomokuError):
        markup.transform(record, Transform(right=-1))
    assert text(record) == before


def test_labels_and_marks_come_and_go():
    node, rules = read(STUDY).records[0].root.children[0], Rules()
    markup.set_label(node, rules, point("a1"), "5a")
    assert markup.short_labels(node, rules) == {point("b15"): "*", point("a1"): "5a"}
    for name in ("a1", "b15"):
        markup.set_label(node, rules, point(name), "")
    for name in ("c15", "h8"):
        markup.toggle_mark(node, rules, point(name))
    assert node.properties == {"TR": ["da", "hh"], "AR": ["aa:bb"]}


def test_a_gomocalc_link_is_read_back():
    link = gomocalc_link(played("h8 i9 a10"), moves("h8 i9 a10"))
    assert link == "https://www.gomocalc.com/#/h8i9a10"
    assert read(link).records[0].moves() == moves("h8 i9 a10")
    with pytest.raises(GomokuError):
        gomocalc_link(read("(;AB[aa][bb])").records[0].start, [])
