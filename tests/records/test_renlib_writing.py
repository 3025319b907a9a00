import pytest

from gomoku_app.game import GomokuError
from gomoku_app.records import read, write
from gomoku_app.records.flat import Loss
from gomoku_app.records.formats import renlib
from gomoku_app.records.formats.renlib.writing import RenLibLoss


def written(sgf, encoding=None):
    return renlib.write(read(sgf, rule="renju").records, encoding)


def header(minor):
    return b"\xffRenLib\xff\x03" + bytes([minor]) + b"\xff" * 10


@pytest.mark.parametrize(
    ("sgf", "data"),
    [
        ("(;B[hh](;W[hg];B[ig])(;W[ig]))", header(0) + b"\x78\x00\x68\x80\x69\x40\x69\x40"),
        ("(;B[aa])", header(4) + b"\x00\x00\x01\x40"),
        # RenLib drops the first point 0 that it meets, so a pass needs the root before it.
        ("(;B[hh];W[])", header(4) + b"\x00\x00\x78\x00\x00\x40"),
        ("(;;B[hh]C[Ab\nc\nd]MA[hh])", header(0) + b"\x78\x58Ab\x08c\r\nd\x00"),
        ("(;;B[hh]C[Ab])", header(0) + b"\x78\x48Ab\x00\x00"),
        (
            "(;;B[hh]LB[hg:A][aa:b];W[hg])",
            header(0) + b"\x78\x00\x68\xc1\x00\x01A\x00\x01\x43\x00\x01b\x00",
        ),
        ("(;B[hh])(;B[hh];W[hg])", header(0) + b"\x78\x00\x68\x40"),
    ],
)
def test_the_bytes_are_those_that_renlib_reads(sgf, data):
    assert written(sgf) == (data, [])


def test_notes_come_back():
    sgf = "(;C[Root]LB[hh:1];B[hh]C[One\nTwo]MA[hh][aa](;W[hg]LB[bb:long label])(;W[]N[x]))"
    before, after = read(sgf, rule="renju").records[0], read(written(sgf)[0]).records[0]
    for old, new in zip(before.root.walk(), after.root.walk(), strict=True):
        assert (old.move, old.comment, old.properties) == (new.move, new.comment, new.properties)


def test_set_up_stones_become_moves_with_passes():
    data, warnings = written("(;AB[aa][bb][cc]AW[dd]PL[B];B[hh])")
    position = read(data).records[0].final_position()
    assert (
        position == read("(;AB[aa][bb][cc]AW[dd];B[hh])", rule="renju").records[0].final_position()
    )
    assert [warning.problem for warning in warnings] == [Loss.LOST_SETUP]


@pytest.mark.parametrize(
    ("text", "encoding"), [("Привет", "cp1251"), ("黑胜", "gb2312"), ("黑勝", "big5")]
)
def test_text_gets_a_code_page_that_has_it(text, encoding):
    data, [warning] = written(f"(;B[hh]C[{text}])")
    assert text.encode(encoding) in data
    assert warning.fields == {"encoding": encoding}


@pytest.mark.parametrize(
    ("sgf", "encoding", "problem"),
    [
        ("(;SZ[19];B[hh])", None, RenLibLoss.OTHER_BOARD),
        ("(;B[hh]C[a])", "utf-16", RenLibLoss.BAD_ENCODING),
    ],
)
def test_what_renlib_could_not_read_is_refused(sgf, encoding, problem):
    with pytest.raises(GomokuError) as caught:
        written(sgf, encoding)
    assert caught.value.problem is problem


def test_characters_that_the_chosen_encoding_lacks_are_named():
    data, [warning] = written("(;B[hh]C[Да 黑黑])", "cp1251")
    assert "Да ??".encode("cp1251") in data
    assert warning.fields == {"count": 1, "text": "黑", "encoding": "cp1251"}


def test_a_game_is_told_what_it_loses():
    warnings = write(read("(;PB[Ann]RU[freestyle];B[hh];AB[aa])").records, "renlib").warnings
    lost = {Loss.LOST_NAMES, Loss.LOST_RULE, RenLibLoss.LATER_SETUP}
    assert {warning.problem for warning in warnings} == lost
