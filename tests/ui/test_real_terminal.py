import signal
import sys
from contextlib import closing

import pytest

from gomoku_app.library.library import Library
from tests.support.terminal import Terminal


def test_a_whole_game_with_keys_that_arrive_all_at_once():
    with Terminal("play", "--as", "both") as terminal:
        terminal.see("Black to play")
        terminal.send("\r:a1\r:i8\r:a2\r:j8\r:a3\r:k8\r:a4\r")
        terminal.see("Move 9")
        lines = terminal.screen.display
        letters = next(y for y, line in enumerate(lines) if "A B C" in line)
        terminal.click(lines[letters].index("L"), letters + 8)
        terminal.see("5 in a row, H8 to L8.")
        terminal.send("q")
        terminal.see("Exit")
        terminal.send("0")
        assert terminal.wait() == 0
        assert terminal.is_restored


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal(number):
    with Terminal() as terminal:
        terminal.see("Play")
        assert not terminal.is_restored
        terminal.process.send_signal(number)
        assert terminal.wait() == 128 + number
        assert terminal.is_restored


def test_a_crash_restores_the_terminal_and_names_a_log(home):
    program = (
        "from gomoku_app.ui.app import GomokuApp; from gomoku_app.cli import main;"
        "GomokuApp.on_play = lambda self: 1 / 0; raise SystemExit(main([]))"
    )
    with Terminal(command=[sys.executable, "-c", program]) as terminal:
        terminal.see("Play")
        terminal.send("1")
        assert terminal.wait() == 1
        assert terminal.is_restored
        assert b"crash.log" in terminal.output.replace(b"\r\n", b"")
        assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in (home / "crash.log").read_text()


def test_closing_the_terminal_ends_the_program():
    with Terminal("play") as terminal:
        terminal.see("Your turn")
        terminal.hang_up()
        assert terminal.process.wait(20) == 128 + signal.SIGHUP


def test_quitting_does_not_wait_for_the_computer_s_move():
    thinking = ("--level", "master", "--time", "3000", "--moves", "h8i9i8")
    with Terminal("play", *thinking) as terminal:
        terminal.see("Thinking")
        terminal.send("\x11")
        assert terminal.wait() == 0


def test_a_game_from_standard_input_leaves_the_keyboard_working():
    with Terminal(
        "-c", 'echo h8 i9 | "$0" -m gomoku_app open -', sys.executable, command=["sh"]
    ) as terminal:
        terminal.see("Move 2: I9")
        terminal.send(",")
        terminal.see("Move 1: H8")


def test_the_app_ends_with_its_terminal_even_if_no_signal_says_so():
    with Terminal(is_controlling=False) as terminal:
        terminal.see("Play")
        terminal.hang_up()
        assert terminal.process.wait(15) == 128 + signal.SIGHUP


@pytest.mark.parametrize(
    "moment",
    [
        "with concurrent.futures.thread._global_shutdown_lock: wait_for_hang_up()",
        "wait_for_hang_up(); threading.Event().wait()",
    ],
    ids=["holding a lock that saving needs", "stuck for good"],
)
def test_an_edit_is_saved_whatever_the_app_does_as_its_terminal_closes(moment, home):
    program = f"""
import concurrent.futures.thread, os, threading, time
from gomoku_app.cli import main
from gomoku_app.ui.analysis.screen import AnalysisScreen

def wait_for_hang_up():
    os.write(1, b"Waiting")
    while os.isatty(1):
        time.sleep(0.01)
    time.sleep(0.2)

def stall(self):
    {moment}

AnalysisScreen.action_to_start = stall
raise SystemExit(main(["open", "h8"]))
"""
    with Terminal(command=[sys.executable, "-c", program]) as terminal:
        terminal.see("Move 1: H8")
        terminal.send(":a1\r")
        terminal.see("Move 2: A1")
        terminal.send("\x1b[H")
        terminal.see("Waiting")
        terminal.hang_up()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP
    with closing(Library(home / "games.db")) as library:
        assert [entry.moves for entry in library.entries()] == [2]
