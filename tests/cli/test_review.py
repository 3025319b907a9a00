import json

import pytest

from gomoku_app.cli import main
from gomoku_app.records import read_file

GAME = ["review", "a1 a2 b2 b3 c3", "--size", "3", "--time", "5"]


def test_the_mistakes_in_words(capsys):
    assert main(GAME) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Move 2: White A2 ?? allowed a win\n")
    assert "Better was B2." in " ".join(out.split())
    assert out.endswith("1 mistake found. The game turned at move 2.\n")
    assert not err


def test_json_has_a_line_a_game(capsys, tmp_path):
    games = tmp_path / "two.sgf"
    games.write_text("(;GM[4]SZ[3];B[ac];W[ab];B[bb];W[ba];B[ca])(;GM[4]SZ[3])")
    assert main(["review", str(games), "--connect", "3", "--time", "5", "--json"]) == 0
    first, empty = map(json.loads, capsys.readouterr().out.splitlines())
    (mistake,) = first["mistakes"]
    wanted = {"number": 2, "move": "a2", "better": "b2", "kind": "allowed_win", "colour": "white"}
    wanted |= {"severity": "blunder"}
    assert mistake.items() >= wanted.items()
    assert len(mistake["line"]) == mistake["win_in"] == 5
    assert (first["turning_point"], first["chances"][2:]) == (2, [1, 1, 1, 1])
    assert (empty["mistakes"], empty["turning_point"]) == ([], None)


def test_the_annotated_sgf_has_notes_and_the_better_move(tmp_path):
    assert main([*GAME, "--sgf", str(tmp_path / "notes.sgf")]) == 0
    first, second, *rest = read_file(tmp_path / "notes.sgf").records[0].root.main_line()
    assert [str(node.move) for node in first.children] == ["a2", "b2"]
    assert "Better was B2." in second.comment
    assert second.properties == {"BM": ["2"]}
    assert len(rest) == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [("old.sgf", "--force"), ("new.txt", ".sgf"), ("absent/new.sgf", "cannot be written")],
)
def test_a_bad_target_is_refused_before_the_work(name, cause, capsys, tmp_path):
    (tmp_path / "old.sgf").write_text("mine")
    assert main([*GAME, "--sgf", str(tmp_path / name)]) != 0
    out, err = capsys.readouterr()
    assert not out
    assert cause in err
    assert [path.read_text() for path in tmp_path.glob("*.*")] == ["mine"]
    assert main([*GAME, "--sgf", str(tmp_path / "old.sgf"), "--force"]) == 0
