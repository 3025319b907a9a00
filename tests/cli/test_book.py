import json
import shlex
from pathlib import Path

import pytest

from gomoku_app.cli import main
from gomoku_app.records import read_file

STUDY = "(;B[hh];W[hg];B[ig]C[花月\x1b[2J](;W[gi])(;W[ih]))"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("d4.sgf").write_text(STUDY, "utf-8")

    def run(command, status=0):
        assert main(shlex.split(command)) == status
        return "".join(capsys.readouterr())

    assert 'Added 5 moves to "mine"' in run("book import mine d4.sgf")
    return run


def test_a_book_is_shown_the_way_round_that_is_asked(run):
    facts = json.loads(run("book show MINE h8 h9 g9 --json"))
    assert ([each["move"] for each in facts["moves"]], facts["comment"][:2]) == (
        ["i7", "g8"],
        "花月",
    )
    assert "花月?[2J" in run("book show mine h8h9g9")
    assert "not in the book" in run("book show mine a1")
    assert run("book list") == "mine  Freestyle 15x15 · 5 positions\n"


def test_a_book_goes_out_and_comes_in_again(run):
    run("book export mine out.lib --encoding gbk")
    run("convert d4.sgf same.lib --encoding gbk")
    assert Path("out.lib").read_bytes() == Path("same.lib").read_bytes()
    assert "had all of that already" in run("book import mine out.lib --encoding gbk")
    run("book export mine out.sgf")
    assert len(list(read_file("out.sgf").records[0].root.walk())) == 6


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"(;B[aa];W[bb](;B[cc", "The file is damaged"),
        (b"\xffRenLib\xff" + bytes(12) + b"\x01\x80\x02\x00", "The file is damaged"),
        (b"\xffRenLib\xff" + bytes(5_000_000), "larger than the limit"),
        (b"(;SZ[19];B[aa])", "is for 15x15, and this game is for 19x19"),
        (b"", "It is empty"),
    ],
    ids=["sgf", "lib", "large", "board", "empty"],
)
def test_a_bad_file_leaves_the_books_as_they_were(run, content, words):
    Path("bad").write_bytes(content)
    before = run("book list")
    assert words in run("book import mine a1a2 bad", 1)
    assert words in run("book import new a1a2 bad", 1)
    assert run("book list") == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("book show other", 'no book named "other"'),
        ("book show mine h8h8", "already taken"),
        ("book export mine out.psq", "must end in one of .lib, .sgf"),
        ("book import ' ' h8", "A book's name is"),
    ],
)
def test_refusals(run, command, words):
    assert words in run(command, 1)


def test_a_damaged_file_of_books_is_left_alone(run, home):
    (home / "books.db").write_bytes(b"not a database" * 100)
    assert "is damaged" in run("book import mine h8", 1)
    assert (home / "books.db").read_bytes() == b"not a database" * 100


def test_growing_stores_values(run):
    assert "Engine, for White" in run("book grow mine h8h9i9 --time 0.2 --nodes 500")
    assert 0 < json.loads(run("book show mine h8h9i9 --json"))["chance"] < 1


def test_the_built_in_book_can_be_copied(run):
    run("book import own built-in:renju")
    fourth = json.loads(run("book show own h8h9i9 --json"))["moves"][0]
    assert len(json.loads(run(f"book show own h8h9i9{fourth['move']} --json"))["moves"]) >= 8


def test_books_are_part_of_a_backup(run, tmp_path):
    before, backup = run("book list"), tmp_path.parent / f"{tmp_path.name}.zip"
    run(f"backup {backup}")
    run("book import later h8")
    run(f"restore {backup} --force")
    assert run("book list") == before
