import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event

import pytest

from gomoku_app.ai import Limits, Reason
from gomoku_app.ai.gomocup.engine import Engine
from gomoku_app.ai.gomocup.process import EngineProblem
from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.text import explain
from tests.support import scripted
from tests.support.boards import moves, played, point


@pytest.fixture
def engine(tmp_path):
    with ExitStack() as stack:
        yield lambda fault="", **options: stack.enter_context(
            closing(Engine(scripted.command(tmp_path, fault), **options))
        )


def ask(engine, moves="h8", rules=None, stop=None):
    return engine.decide(played(moves, rules), Limits(0.01), stop or Event())


def refusal(*arguments):
    with pytest.raises(GomokuError) as caught:
        ask(*arguments)
    return explain(caught.value)


def commands(folder):
    return [line for line in scripted.lines(folder / "log") if not line.startswith("INFO")]


def test_a_game_goes_on_by_turn_and_starts_again_after_an_undo(engine, tmp_path):
    bot = engine()
    assert ask(bot, "").move == point("a15")
    assert ask(bot, "a15 h8").move == point("b15")
    assert ask(bot, "a15 c1").reason is Reason.ENGINE
    bot.close()
    assert scripted.all_ended(tmp_path)
    assert commands(tmp_path) == [
        *("START 15", "BEGIN", "TURN 7,7"),
        *("START 15", "BOARD", "0,0,1", "2,14,2", "DONE", "END"),
    ]


@pytest.mark.parametrize(
    ("game", "board"),
    [
        ("j10 h9 h8 a1", ["9,5,2", "7,6,1", "7,7,2"]),
        ("c3 d4", ["7,7,2", "7,6,1", "9,5,2"]),
    ],
)
def test_board_is_in_the_order_of_the_game_if_that_leads_to_it(engine, tmp_path, game, board):
    bot = engine()
    bot.follow(played(""), moves(game))
    ask(bot, "j10 h9 h8")
    assert commands(tmp_path)[2:-1] == board


def test_close_does_not_wait_for_an_engine_that_is_slow_to_end(engine, tmp_path, monkeypatch):
    monkeypatch.setattr("gomoku_app.ai.gomocup.engine._TO_END", 30)
    bot = engine("stay")
    ask(bot)
    bot.close()
    assert scripted.eventually(lambda: "END" in commands(tmp_path))
    assert ask(bot).move == point("a15")
    slow, _fresh = scripted.lines(tmp_path / "pids")
    os.kill(int(slow), signal.SIGKILL)  # Raises if it has gone already.


def test_it_is_told_the_rule_the_time_and_the_passes(engine, tmp_path):
    ask(engine(), "h8 pass", Rules(rule=Rule.RENJU))
    assert {"INFO rule 4", "INFO timeout_turn 10"} <= set(scripted.lines(tmp_path / "log"))
    assert commands(tmp_path)[2:4] == ["7,7,1", "-1,-1,2"]


@pytest.mark.parametrize("habit", ["chatty", "suggest"])
def test_other_habits_are_understood(engine, habit):
    bot = engine(habit)
    assert ask(bot).move == point("a15")
    assert ask(bot, "h8 a15 h9").move == point("b15")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("crash", '(exit 1). Its last words: "out of stones"'),
        ("signal", "quit without answering (Killed"),
        ("flood", "keeps writing"),
        ("one-line", "keeps writing"),
        ("error", 'refused to move: "ERROR no ?[2Jidea"'),
        ("size", 'refused a 15x15 board: "ERROR only 20"'),
        ("taken", "illegal move. H8 is already taken"),
        ("pass", "illegal move. Only Renju"),
        ("far", '"99,3", which is off the board'),
    ],
)
def test_a_failure_is_explained_and_the_next_try_starts_afresh(engine, tmp_path, fault, words):
    bot = engine(fault)
    assert words in refusal(bot)
    assert scripted.all_ended(tmp_path)
    assert ask(bot).move == point("a15")


@pytest.mark.parametrize("fault", ["hang", "mute"])
def test_silence_is_a_failure(engine, tmp_path, fault):
    assert "did not answer within" in refusal(engine(fault, patience=0.6))
    assert scripted.all_ended(tmp_path)


def test_boards_that_it_cannot_play(engine):
    assert "refused a 9x7 board" in refusal(engine(), "", Rules(9, 7))
    assert "not 4" in refusal(engine(), "", Rules(connect=4))
    assert not engine().supports(Rules(connect=4))


def test_commands_that_cannot_run(tmp_path):
    (tmp_path / "my notes").write_text("")
    assert "was not found" in refusal(Engine(f"{tmp_path}/absent --fast"))
    assert "Permission denied" in refusal(Engine(f"{tmp_path}/my notes"))
    assert "not closed" in refusal(Engine("'engine"))
    assert "empty" in refusal(Engine(" "))


def test_a_refusal_by_windows_names_the_program(monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOEXEC, "%1 is not a valid Win32 application")

    monkeypatch.setattr("gomoku_app.ai.gomocup.keeper.Keeper.start", refuse)
    assert ": notes.txt is not a valid" in refusal(Engine("engines/notes.txt"))


def test_a_bare_program_runs_in_its_own_folder(tmp_path, monkeypatch):
    program = tmp_path / "my engines" / "pbrain"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\nexec {scripted.command('.')}\n")
    program.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    with closing(Engine("my engines/pbrain")) as bot:
        ask(bot)
    assert commands(program.parent)


@pytest.mark.parametrize("way", ["stop", "close"])
def test_a_thinking_engine_can_be_interrupted(engine, tmp_path, way):
    bot, stop = engine("hang", patience=60), Event()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ask, bot, stop=stop)
        assert scripted.is_hanging(tmp_path)
        stop.set() if way == "stop" else bot.close()
        assert answer.exception(timeout=10).problem is EngineProblem.STOPPED
    assert scripted.all_ended(tmp_path)
    assert ask(bot).move == point("a15")


def test_an_engine_that_knows_how_to_stop_gives_its_move(engine, tmp_path, monkeypatch):
    monkeypatch.setattr("gomoku_app.ai.gomocup.engine._TO_STOP", 10)
    stop = Event()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ask, engine("until-stopped"), stop=stop)
        assert scripted.is_hanging(tmp_path)
        stop.set()
        assert answer.result().move == point("a15")


def test_it_outlives_the_thread_that_started_it_but_not_close(engine, tmp_path):
    bot = engine("stay")
    with ThreadPoolExecutor() as pool:
        pool.submit(ask, bot).result()
    ask(bot, "h8 a15 h9")
    assert len(scripted.lines(tmp_path / "pids")) == 1
    bot.close()
    assert scripted.all_ended(tmp_path)


def test_neither_it_nor_its_children_outlive_a_killed_app(tmp_path):
    hanging = scripted.command(tmp_path, "hang!")
    arguments = [sys.executable, "-m", "gomoku_app", "match", hanging, "beginner"]
    with subprocess.Popen(arguments) as app:
        try:
            assert scripted.is_hanging(tmp_path)
        finally:
            app.kill()
    assert scripted.all_ended(tmp_path)
