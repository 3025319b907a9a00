import json
import subprocess
import sys

import pytest

from gomoku_app.cli import main
from tests.support.terminal import GOMOKU


def test_show_prints_the_board(capsys):
    assert main(["show", "b2 a1 c3", "--size", "3"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "   A B C",
        " 3 . .(X)",
        " 2 . X .",
        " 1 O . .",
        "White to play",
    ]


def test_show_as_json(capsys):
    main(["show", "h8passi9", "--rule", "renju", "--json"])
    assert (
        json.loads(capsys.readouterr().out).items()
        >= {
            "width": 15,
            "height": 15,
            "connect": 5,
            "rule": "renju",
            "tree_moves": 3,
            "to_move": "white",
            "winner": None,
        }.items()
    )


def test_analyze_blocks_a_four(capsys):
    main(["analyze", "a1h8a2h10a3k3a4", "--level", "classic", "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["move"], answer["reason"], answer["line"]) == ("a5", "block_five", ["a5"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show h8 --size 23", "from 3x3 to 22x22, not 23x23"),
        ("show h8 --size big", "not big"),
        ("show h8 --connect 7", "from 3 to 6"),
        ("show a1 --size 4 --connect 5", "does not fit on a 4x4"),
        ("show a1 --size 3 --rule renju", "five in a row, not for 3"),
        ("show h8z9", "Z9 is off the board"),
        ("analyze a1b1a2b2a3 --size 3", "The game is over."),
        ("analyze h8 --time nan", "not a number above 0"),
        ("play --level god", "is not a level"),
        ("play --moves h8h8", "H8 is already taken"),
        ("play", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message(capsys, arguments, cause):
    assert main(arguments.split()) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("command", ["", "play", "show", "analyze"])
def test_help_gives_examples(capsys, command):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert f"examples:\n  gomoku {command}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["show", "analyze --level classic"])
def test_headless_commands_do_not_import_textual(command):
    python = [sys.executable, "-X", "importtime", *GOMOKU[1:]]
    run = subprocess.run(
        [*python, *command.split(), "-"], input="h8", text=True, capture_output=True
    )
    assert run.returncode == 0
    assert "gomoku_app.game" in run.stderr
    assert "textual" not in run.stderr
