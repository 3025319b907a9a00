import itertools
import re
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest

from gomoku_app.ai import Level, Limits
from gomoku_app.ai.analysis import Analyst
from gomoku_app.ai.gomocup.engine import Engine
from gomoku_app.ai.search.searcher import IS_COMPILED
from gomoku_app.brain.answers import Brain
from gomoku_app.brain.info import Info
from gomoku_app.brain.reader import read_commands
from gomoku_app.coach.ideas import Idea
from gomoku_app.game import Rules
from gomoku_app.learning.course import course
from tests.support.boards import played, point

_MAIN = "import sys; from gomoku_app.brain.command import main; sys.exit(main())"
_POINT = r"\d+,\d+"


def talk(script, connect=5):
    """The answers to commands that are separated by semicolons."""
    brain = Brain(Level.CLASSIC, connect, 1, lambda: 0)
    commands = read_commands(script.split(";"), lambda: 0)
    return [answer for command in commands if (answer := brain.answer(command))]


def board(own="", theirs=""):
    stones = [f"{p},1" for p in own.split()] + [f"{p},2" for p in theirs.split()]
    return ";".join(["BOARD", *stones, "DONE"])


def run(script, *arguments):
    command = [sys.executable, "-c", _MAIN, *arguments]
    return subprocess.run(command, input=script, capture_output=True, timeout=30)


def test_it_answers_and_ends_at_once_while_it_ponders():
    script = b"START 15\nINFO timeout_turn 50\nTURN 7,7\nTURN 0,0\nABOUT\n"
    answers = run(script, "--ponder").stdout.decode().splitlines()
    assert [bool(re.fullmatch(_POINT, answer)) for answer in answers] == [False, True, True, False]


def test_rows_count_from_the_top_of_a_rectangle():
    four = board("8,0 8,1 8,2 8,3", "0,0 2,0 4,0 0,5")
    assert talk(f"RECTSTART 9,6;{four}") == ["OK", "8,4"]


def test_the_rule_may_come_before_or_after_start_and_outlasts_it():
    six_or_block = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 9,5")
    assert talk(f"START 15;{six_or_block}")[-1] == "3,0"
    assert talk(f"START 15;INFO rule 1;{six_or_block}")[-1] == "4,9"
    assert talk(f"INFO rule 1;START 20;START 15;{six_or_block}")[-1] == "4,9"


@pytest.mark.parametrize(
    ("extra", "move"), [("", "4,9"), ("12,12", "3,0"), ("12,12 -1,-1 -1,-1", "4,9")]
)
def test_its_colour_decides_whether_a_renju_overline_wins(extra, move):
    six_or_block = board("0,0 1,0 2,0 4,0 5,0", f"0,9 1,9 2,9 3,9 9,5 {extra}")
    assert talk(f"START 15;INFO rule 4;{six_or_block}")[-1] == move


def test_take_back_and_restart_free_the_points():
    answers = talk("start 15 15;begin;takeback 7,7;turn 7, 7;restart;turn 7,7;turn 7,7")
    assert re.fullmatch(
        f"OK 7,7 OK {_POINT} OK {_POINT} ERROR 7,7 is already taken.", " ".join(answers)
    )


def test_play_puts_down_its_own_stones():
    assert talk("START 15;PLAY 0,0;PLAY 1,0;PLAY 2,0;PLAY 3,0;TURN 9,9")[-2:] == ["3,0", "4,0"]


@pytest.mark.parametrize("renju", [2, 4, 5])
def test_forbidden_points_are_listed_without_a_move(renju):
    cross = board("6,7 8,7 7,5 7,6", "0,0 2,0 4,0 6,0")
    assert talk(f"START 15;INFO rule {renju};YX{cross};YXSHOWFORBID") == ["OK", "FORBID 0707."]


def test_blacks_fouls_are_listed_after_its_own_move_as_white():
    block = board("14,0 0,0 2,0 4,0 6,0 9,14 11,14", "6,7 8,7 7,5 7,6 14,1 14,2 14,3 14,4")
    answers = talk(f"START 15;INFO rule 2;{block};YXSHOWFORBID")
    assert answers[1:] == ["14,5", "FORBID 0707."]


def test_no_fouls_are_listed_after_its_own_move_as_black():
    block = board("6,7 8,7 7,5 7,6 14,0", "14,1 14,2 14,3 14,4 0,0")
    assert talk(f"START 15;INFO rule 2;{block};YXSHOWFORBID")[1:] == ["14,5", "FORBID ."]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("START 2", "from 3x3"),
        ("START 3", "does not fit"),
        ("START big", "Expected numbers"),
        ("TURN 15,0", "15,0 is off the board"),
        ("TURN", "Expected numbers"),
        ("TAKEBACK 1,1", "no stone"),
        ("BOARD;1,1,1;1,1,2;DONE", "already taken"),
        ("BOARD;1,1;DONE", "7,7,1"),
        ("BOARD;1,1,3;DONE", "continuous"),
        ("INFO rule 3;TURN 1,1;INFO rule 0", "continuous"),
        ("INFO rule 12;BEGIN;INFO rule 0", '"12" is not supported'),
        ("SWAP2BOARD;1,1;DONE", "not 1"),
        ("YXSWAP2STEP2", "takes 3 stones, not 0"),
        ("YXSOOSORVSTEP6;7,7;7,8;8,8;9,9;DONE", "takes 5 stones, not 4"),
        ("YXSOOSORVSTEP2;7,7;7,7;8,8;DONE", "already taken"),
        ("YXSOOSORVSTEP5 9;7,7;7,8;8,8;9,9;DONE", "from 1 to 8"),
        ("YXNBEST many", "from 1 to 225"),
        (board("", "0,0 1,0 2,0 3,0 4,0"), "over"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(script, words):
    _, error, move = talk(f"START 15;{script};TURN 1,1")
    assert error.startswith("ERROR ") and words in error
    assert move == "7,7"


def test_what_needs_no_board():
    about, unknown, error = talk("INFO;INFO folder /a b;INFO max_node x;;ABOUT;hello;BEGIN;END;x")
    assert about.startswith('name="gomoku classic", version="')
    assert unknown.startswith("UNKNOWN")
    assert "START first" in error


def test_swap2_offers_three_stones_and_plays_on_from_them():
    _, offer, error = talk("START 5;INFO max_node 500;SWAP2BOARD;DONE;TURN 9,9")
    assert len(set(re.findall(_POINT, offer))) == 3
    assert "off the board" in error


@pytest.mark.parametrize(
    ("stones", "answer"), [("7,7;0,0;8,7;14,0;9,7", "SWAP"), ("0,0;7,7;14,0;8,7;0,14", _POINT)]
)
def test_swap2_takes_the_better_colour(stones, answer):
    assert re.fullmatch(answer, talk(f"START 15;INFO max_node 2000;SWAP2BOARD;{stones};DONE")[1])


def test_a_stop_reaches_only_the_commands_before_it():
    first, second = read_commands(["BEGIN", "yxstop", "TURN 1,1"], lambda: 0)
    assert first.stop.is_set() and not second.stop.is_set()


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ("timeout_turn 1000", 0.8, 0.95),
        ("timeout_turn 0", 0, 0.3),
        ("timeout_turn 0,time_left 100", 0, 0.01),
        ("timeout_turn 30000,time_left 2000,START", 0, 0.1),
        ("timeout_turn 30000,time_left 2000,timeout_match 180000,START", 0, 0.1),
        ("timeout_turn 1000,timeout_match 180000,time_left 2000,MOVE,START", 0.8, 0.95),
        ("timeout_turn 30000,timeout_match 22000,START,MOVE", 0, 0.1),
        ("timeout_turn 30000,timeout_match 180000,time_left 2000", 0, 0.1),
        ("timeout_turn 30000,timeout_match 2000", 0, 0.1),
        ("timeout_turn 1000,timeout_match 9000,time_left -50", 0, 0.01),
        ("timeout_turn 1000,timeout_match 0,time_left -50", 0.8, 0.95),
        ("timeout_turn 1000,time_left 2147483647", 0.8, 0.95),
    ],
)
def test_time_limits(info, least, most):
    settings = Info()
    events = {"START": settings.new_game, "MOVE": lambda: settings.spend(20)}
    for line in info.split(","):
        events[line]() if line in events else settings.note(*line.split())
    assert least < settings.limits(played("h8"), gone=0).seconds < most


def test_a_clock_without_limit_leaves_the_time_to_the_level():
    settings = Info()
    settings.note("time_left", "2147483647")
    assert settings.limits(played("h8"), gone=0).seconds is None


@pytest.mark.skipif(not IS_COMPILED, reason="an interpreted search gets too few nodes")
def test_with_no_time_for_a_turn_it_still_finds_a_win_that_takes_a_search():
    position = course()[Idea.WIN_BY_FOURS].puzzles[-1].position
    settings = Info()
    settings.note("timeout_turn", "0")
    limits = settings.limits(position, gone=0)
    busy = Analyst(1, 1, clock=itertools.count(0, 0.01).__next__)  # 10 ms pass at every look.
    assert busy.best_moves(position, limits, Event())[0].win_in == 7


@pytest.mark.parametrize(("limit", "tables"), [(0, None), (-1048576000, None), (48 << 20, 8)])
def test_memory_limits(limit, tables):
    settings = Info()
    settings.note("max_memory", str(limit))
    assert settings.memory_mb == tables


@pytest.mark.parametrize(("flag", "threads"), [(None, 4), (2, 2)])
def test_threads_come_from_the_flag_or_else_the_manager(flag, threads):
    settings = Info(fixed_threads=flag)
    settings.note("thread_num", "4")
    assert settings.limits(played("h8"), 0).threads == threads


def test_the_program_takes_any_line_end_and_bad_bytes():
    script = b"\xff\xfe\rstart 3\r\nboard\n0,0,2\r1,1,1\n0,1,2\ndone"
    done = run(script, "--connect", "3", "--level", "classic")
    assert done.stdout.splitlines()[1:] == [b"OK", b"0,2"]
    assert (done.returncode, done.stderr) == (0, b"")


def test_end_stops_a_long_search():
    assert run(b"START 15\nINFO timeout_turn 99000\nBOARD\n7,7,2\n2,9,1\nDONE\nEND\n").stdout


def test_a_bad_argument_gives_one_message():
    done = run(b"", "--level", "wizard")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1


def test_both_ends_of_the_protocol_agree():
    with closing(Engine(f"{sys.executable} -c '{_MAIN}' --level classic")) as engine:
        position = played("a1 g2 b1 g4 c1 e5 d1", Rules(9, 6))
        assert engine.decide(position, Limits(1), Event()).move == point("e1")
