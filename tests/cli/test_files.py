import errno
import io
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from gomoku_app.cli import main

GAME = "(;PB[[red\\]Ann\x1b[2J]PW[五]DT[2024.4.25]RE[W+R];B[hh];W[ig]C[Note])(;SZ[20];B[aa])"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.sgf").write_text(GAME, "utf-8")


def shown(capsys, *arguments):
    assert main(["show", *arguments, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_show_prints_a_line_for_each_game(capsys):
    first, second = shown(capsys, "games.sgf")
    assert (first["moves"], first["winner"], first["to_move"]) == (["h8", "i9"], "white", None)
    assert (first["date"], first["ending"]) == ("2024-04-25", "resignation")
    assert first["players"]["white"] == "五"
    assert (second["width"], second["moves"]) == (20, ["a20"])


def test_names_stay_text(capsys):
    main(["show", "games.sgf"])
    assert "[red]Ann?[2J (Black) against 五 (White)" in capsys.readouterr().out


def test_options_override_the_file(capsys):
    first, _ = shown(capsys, "games.sgf", "--size", "19", "--rule", "caro", "--connect", "6")
    assert (first["height"], first["rule"], first["connect"]) == (19, "caro", 6)


def test_standard_input_is_read_as_bytes(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("h8 i9".encode("utf-16"))))
    assert shown(capsys, "-")[0]["moves"] == ["h8", "i9"]


@pytest.mark.parametrize(
    "typed", ["1.h8 2.pass", "(;B[hh];W[])", "playok.com/p/?g=gm+h8pass", "gomocalc.com/#/h8pass"]
)
def test_typed_games_are_not_taken_for_files(capsys, typed):
    assert shown(capsys, typed)[0]["moves"] == ["h8", "pass"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("show h8.sgf", "h8.sgf: There is no such file."),
        ("show games/h8", "games/h8: There is no such file."),
        ("show mygame", '"mygame" is neither a file nor a list of moves'),
        ("show h8i9oops", 'Move 3: "oops" is not a point.'),
        ("show .", ".: It cannot be read"),
        (
            "convert h8 out.doc",
            "out.doc: The name must end in one of .sgf, .psq, .lib, .txt, .svg",
        ),
        ("convert h8 out.rif", "out.rif: That format is only read."),
        ("convert h8 nowhere/out.sgf", "nowhere/out.sgf: It cannot be written"),
        ("convert h8 games.sgf", "games.sgf already exists. Add --force"),
    ],
)
def test_one_message_and_no_file_touched(capsys, arguments, message):
    assert main(arguments.split()) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith(f"gomoku: {message}")
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [GAME]


def test_convert_warns_of_what_is_lost(capsys):
    assert main(["convert", "games.sgf", "OUT.TXT"]) == 0
    assert Path("OUT.TXT").read_text() == "1. h8 i9\n1. a20\n"
    out, err = capsys.readouterr()
    assert out == ""
    assert "gomoku: warning: OUT.TXT: This format does not keep comments.\n" in err


def test_force_replaces(capsys):
    assert main(["convert", "a1", "games.sgf", "--force"]) == 0
    assert shown(capsys, "games.sgf")[0]["moves"] == ["a1"]


def fail_with(code):
    def fail(*arguments, **_options):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_full_disk_leaves_the_old_file(capsys, monkeypatch):
    monkeypatch.setattr(os, "fsync", fail_with(errno.ENOSPC))
    assert main(["convert", "a1", "games.sgf", "--force"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [GAME]


def test_a_disk_without_hard_links(monkeypatch):
    monkeypatch.setattr(os, "link", fail_with(errno.EPERM))
    assert [main(["convert", move, "out.txt"]) for move in ("a1", "b2")] == [0, 1]
    assert Path("out.txt").read_text() == "a1\n"


def test_diagrams_have_each_stone_in_its_place_with_its_number(tmp_path):
    for name in ("a.svg", "a.PNG"):
        assert main(["convert", "a15 c14", str(tmp_path / name)]) == 0
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    stones = {e.get("fill"): (e.get("cx"), e.get("cy")) for e in svg if "url" in e.get("fill", "")}
    assert stones == {"url(#black)": ("0", "-14"), "url(#white)": ("2", "-13")}
    assert [each.text for each in svg if each.text][-2:] == ["2", "1"]
    with Image.open(tmp_path / "a.PNG") as image:
        grey = image.convert("L")
    assert grey.getpixel((96 + 18, 64)) < 60 < 200 < grey.getpixel((224 - 18, 128))
