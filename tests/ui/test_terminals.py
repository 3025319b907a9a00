"""Terminals with few colours, no Unicode, or wide ambiguous characters."""

import re
import shlex
import unicodedata

import pytest

from gomoku_app.config import environment
from tests.support.terminal import GOMOKU, Terminal

RENJU = ("play", "--rule", "renju", "--as", "both", "--moves", "h8a1i8a3j9a5j10b7")


def tour(terminal):
    terminal.see("Black to play")
    terminal.see("Esc Back")  # The last line of the frame.
    board = terminal.text
    for keys, text in [
        ("?", "Move the cursor"),
        ("q", "Move 9"),
        ("xy", None),
        ("q", "Exit"),
        ("6", "Settings"),
        ("1", "Library"),
        ("f", "not placed yet"),
        ("q", None),
        ("q", "Exit"),
        ("63", "Theme"),
    ]:
        for key in keys:
            terminal.send(key)
            terminal.settle()
        if text:
            terminal.see(text)
    return board


@pytest.mark.parametrize(
    ("flags", "env"), [(["--ascii"], {}), ([], {"LANG": "C"}), ([], {"TERM": "linux"})]
)
def test_ascii_writes_nothing_else(flags, env):
    with Terminal(*flags, *RENJU, **env) as terminal:
        board = tour(terminal)
        assert terminal.output.isascii()
    assert "[X] X  !" in board
    assert "[O]" in board or "(O)" in board


def test_no_color_writes_no_colour():
    with Terminal(*RENJU, NO_COLOR="1") as terminal:
        assert "[X] X  !" in tour(terminal)
        codes = {
            code
            for sgr in re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
            for code in sgr.split(b";")
        }
    assert b"7" in codes
    assert codes <= {b"", b"0", b"1", b"2", b"3", b"4", b"7"}


@pytest.mark.parametrize("column", [2, 3])
def test_a_terminal_that_draws_stones_wide_gets_none(column):
    with Terminal("--lang", "en", *RENJU, LANG="ja_JP.UTF-8") as terminal:
        terminal.until(lambda: b"\x1b[6n" in terminal.output)
        terminal.output = b""
        terminal.send(f"\x1b[1;{column}R")
        terminal.see("Black to play")
        drawn = terminal.output.decode(errors="ignore")
    assert any(unicodedata.east_asian_width(c) == "A" for c in drawn) == (column == 2)


def test_ctrl_z_and_fg():
    with Terminal(
        command=["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="/dev/null"
    ) as terminal:
        terminal.send(shlex.join([*GOMOKU, *RENJU]) + "\n")
        terminal.see("Black to play")
        terminal.send("\x1a")
        terminal.until(lambda: b"Stopped" in terminal.output)
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.see("Black to play")
        terminal.send(":o1\r")
        terminal.see("White to play")
        terminal.send("\x11")
        terminal.see("ready>")


def test_ctrl_z_does_nothing_without_a_shell_to_return_to():
    with Terminal(*RENJU) as terminal:
        terminal.see("Black to play")
        terminal.send("\x1a:o1\r")
        terminal.see("White to play")


@pytest.mark.parametrize(
    ("variables", "ascii_only"),
    [
        ({}, False),
        ({"LANG": "en_US.UTF-8", "LC_CTYPE": "C.UTF-8"}, False),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "zh_CN.GBK"}, True),
        ({"LANG": "de_DE.utf8", "LC_ALL": "POSIX"}, True),
        ({"LC_CTYPE": "UTF-8"}, False),
    ],
)
def test_the_locale_decides_on_ascii(variables, ascii_only):
    assert environment.needs_ascii(variables) == ascii_only
