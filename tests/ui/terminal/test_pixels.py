"""Pixel stones on a real pseudo-terminal, with the stream decoded into a picture."""

import os
import re
import shlex
import sys

import pytest
from PIL import Image, ImageChops
from rich.console import Console
from rich.segment import Segment
from textual._compositor import LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip

from gomoku_app.ui.terminal.internals import _StripsUpdate
from tests.support.board_app import BoardApp, picture
from tests.support.pixels import ANSWERS, TEXT, PixelTerminal, decode

APP = [sys.executable, "-m", "tests.support.board_app"]
RIGHT, LEFT, UP, DOWN = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B"
CROWD = "h8 i8 i9 h9 h7 i7 g7 g9 g8 j9"
both_protocols = pytest.mark.parametrize("graphics", ["kitty", "sixel"])


def start(graphics, moves="h8 i9", size=(90, 28), **options):
    terminal = PixelTerminal(graphics, moves, command=APP, size=size, **options)
    terminal.press("", "Ready")
    if graphics:
        terminal.until(lambda: b"\x1b\\" in terminal.output)
        terminal.press(LEFT, "At g8")
        terminal.press(RIGHT, "At h8")
    return terminal


def board_in(picture):
    return picture.crop(
        ImageChops.difference(picture, Image.new("RGB", picture.size, TEXT)).getbbox()
    )


def kind(colour):
    red, green, blue = colour
    if blue > red + 60:
        return "cursor"
    if red > green + 100:
        return "red"
    return "black" if max(colour) < 70 else "white" if min(colour) > 180 else "wood"


def at(board, name, right=0, down=0):
    """What is near a point, in cells of 30 by 30 pixels."""
    column, row = ord(name[0]) - ord("a"), 15 - int(name[1:])
    return kind(board.getpixel((55 + 30 * column + right, 40 + 30 * row + down)))


def same(first, second):
    return ImageChops.difference(first, second).getbbox() is None


@both_protocols
def test_stones_are_round_and_stand_on_their_points(graphics):
    with start(graphics) as terminal:
        board = board_in(terminal.picture())
    assert board.size == (510, 500)
    assert TEXT not in {colour for _, colour in board.getcolors(1 << 24)}
    assert [at(board, "h8", *near) for near in ((5, 5), (-9, 0), (0, 9))] == ["black"] * 3
    assert [at(board, "i9", *near) for near in ((-6, -6), (-12, -12), (0, 0))] == [
        "white",
        "wood",
        "red",
    ]
    assert at(board, "h8", -14, -14) == "cursor"
    assert at(board, "g8", 5, 5) == "wood"


@both_protocols
def test_a_dialog_leaves_the_rest_of_the_board_and_no_trace(graphics):
    with start(graphics) as terminal:
        before = terminal.picture()
        terminal.press("d", "A dialog")
        covered = (
            ImageChops.difference(before, terminal.picture())
            .convert("L")
            .point([0] * 40 + [255] * 216)
        )
        left, top, right, bottom = covered.getbbox()
        assert (right - left, bottom - top) == (130, 60)
        drawn = terminal.press("\x1b", "At h8")
        assert same(before, terminal.picture())
    assert drawn.count(b"\x1bP") <= 3 * 6  # Only what was covered is sent again.


@both_protocols
def test_a_step_sends_under_4_kb_and_leaves_no_trail(graphics):
    with start(graphics, CROWD, size=(90, 34)) as terminal:
        before = terminal.picture()
        steps = [terminal.press(key, "At") for key in (RIGHT, UP, LEFT, DOWN)]
        assert same(before, terminal.picture())
    assert max(map(len, steps)) < 4096


@both_protocols
def test_a_new_font_size_or_window_is_drawn_as_if_it_began_so(graphics):
    with start(graphics) as terminal, start(graphics, size=(70, 36), character=(9, 19)) as fresh:
        terminal.character = (9, 19)
        terminal.resize(70, 36)
        terminal.until(lambda: not terminal.read(0.3) and same(terminal.picture(), fresh.picture()))
        terminal.press(LEFT, "At g8")
        terminal.press(RIGHT, "At h8")
        assert same(terminal.picture(), fresh.picture())


@both_protocols
def test_the_board_comes_back_after_ctrl_z(graphics):
    shell = ["bash", "--norc", "-i"]
    with PixelTerminal(graphics, command=shell, PS1="$ ", HISTFILE="/dev/null") as terminal:
        terminal.press(shlex.join([*APP, "h8"]) + "\n", "\x1b\\")
        terminal.press(LEFT, "At g8")
        before = terminal.picture()
        terminal.press("\x1a", "Stopped")
        terminal.press("fg\n", "At g8")
        terminal.press(RIGHT, "At h8")
        terminal.press(LEFT, "At g8")
        assert same(before, terminal.picture())


def test_a_board_as_high_as_the_window_keeps_off_its_last_line():
    with PixelTerminal("sixel", "play", "--size", "19", size=(120, 30)) as terminal:
        terminal.press("", "\x1b\\")
        assert board_in(terminal.picture()).height > 19 * 20


@pytest.mark.parametrize(("name", "colours", "most"), [("foot", 256, 30), ("XTerm(379)", 16, 120)])
def test_the_first_screen_is_painted_once_in_few_images(name, colours, most, monkeypatch):
    monkeypatch.setitem(ANSWERS, "sixel", f"\x1bP>|{name}\x1b\\{ANSWERS['sixel']}\x1b[I")
    with PixelTerminal(
        "sixel", "play", "--moves", CROWD.replace(" ", ""), size=(120, 30)
    ) as terminal:
        terminal.press("", "\x1b\\")
        terminal.until(lambda: not terminal.read(0.5))
        images = re.findall(rb"\x1bP0;1q([^\x1b]*)", terminal.output)
    assert 24 < len(images) <= most
    assert max(image.count(b";2;") for image in images) <= colours


@both_protocols
def test_ctrl_l_repaints_everything(graphics):
    with start(graphics) as terminal:
        before = terminal.picture()
        repainted = decode(terminal.press("\x0c", "At h8"), (90, 28), (10, 20))[0]
    assert same(before, repainted)


def test_a_frame_that_changes_nothing_is_not_sent():
    app, console = BoardApp(picture()), Console()
    whole = LayoutUpdate([[Strip([Segment("abc")])]], Region(0, 0, 3, 1))
    same, other = (_StripsUpdate([(0, 1, Strip([Segment(letter)]))]) for letter in "bx")
    frames = [whole, whole, same, whole, other, other, same, whole]
    sent = [app._text_to_send(frame, console).rpartition("H")[2] for frame in frames]
    assert sent == ["abc", "", "", "", "x", "", "b", "abc"]


def test_ctrl_l_repaints_characters_each_time():
    with start(None) as terminal:
        for _ in range(2):
            assert "┼".encode() in terminal.press("\x0c", "Ready")


def test_kitty_keeps_no_image_after_exit():
    with start("kitty") as terminal:
        assert decode(terminal.output, (90, 28), (10, 20))[1]
        terminal.send("\x11")
        assert terminal.wait() == 0
        assert terminal.is_restored
        assert not decode(terminal.output, (90, 28), (10, 20))[1]


def test_a_silent_terminal_gets_characters_and_no_stray_byte():
    with start(None, PYTHONPROFILEIMPORTTIME="1") as terminal:
        assert "┼" in terminal.text
        assert b"\x1bP" not in terminal.output and b"\x1b_" not in terminal.output
        assert b"PIL" not in terminal.output


def test_a_late_answer_is_taken_up_and_is_not_typed():
    with start(None) as terminal:
        terminal.press("\x1bP>|odd terminal\x1b\\\x1b[6;20;10t\x1b[?62;4c", "\x1bP")
        terminal.press(LEFT, "At g8")
        assert at(board_in(terminal.picture()), "h8", 5, 5) == "black"
        assert "A dialog" not in terminal.text  # Which `d` would open.


@pytest.mark.parametrize(
    ("setting", "answers", "sent"),
    [("characters", "kitty", set()), ("sixel", None, {b"\x1bP"}), ("kitty", "sixel", {b"\x1b_G"})],
)
def test_the_setting_overrides_the_answer(home, setting, answers, sent):
    home.mkdir()
    (home / "settings.toml").write_text(f'graphics = "{setting}"')
    with PixelTerminal(answers, "h8", command=APP) as terminal:
        terminal.press("", "Ready")
        terminal.press(LEFT, "At g8")
    assert {start for start in (b"\x1bP", b"\x1b_G") if start in terminal.output} == sent


@pytest.mark.parametrize("animations", [True, False])
def test_a_win_is_drawn_in_a_few_frames_and_then_all_is_quiet(home, animations):
    home.mkdir()
    (home / "settings.toml").write_text(f"animations = {str(animations).lower()}")
    with start("kitty", "d8 a1 e8 a2 f8 a3 g8 b1") as terminal:
        before = len(terminal.output)
        terminal.press("\r", "Placed")
        terminal.until(
            lambda: not terminal.read(0.4) and at(board_in(terminal.picture()), "h8", -15) == "red"
        )
        frames = terminal.output[before:].count(b"\x1b[1;1H")  # Textual ends each one there.
        assert at(board_in(terminal.picture()), "d8", 15) == "red"
        assert not terminal.read(0.3)
    assert (frames > 2) == animations


@pytest.mark.parametrize("junk", [b"\x1b[MC\x84(", b"\xe9"])
def test_a_byte_that_is_not_utf8_does_not_end_the_app(junk):
    with start(None) as terminal:
        os.write(terminal.fd, junk)
        terminal.press(LEFT, "At g8")
        assert terminal.process.poll() is None
