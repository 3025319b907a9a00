import errno
import itertools
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from threading import Event

import pytest

from gomoku_app import records
from gomoku_app.ai import Decision, Limits, Reason
from gomoku_app.arena.games import play_game
from gomoku_app.arena.opening_file import read_openings
from gomoku_app.cli import main
from gomoku_app.game import Colour, Ending, Outcome, Rule, Rules
from gomoku_app.play.terms import TimeControl
from tests.support import scripted
from tests.support.boards import moves
from tests.support.terminal import GOMOKU


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def match(capsys):
    def run(line, *players):
        assert main(["match", *players, *line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def saved(path):
    return records.read_file(path).records


def test_a_long_game_can_be_called_a_draw(match, tmp_path):
    assert match("classic beginner --games 2 --draw-after 8 --sgf out.sgf")["draws"] == 2
    games = saved(tmp_path / "out.sgf")
    assert [(len(game.moves()), game.outcome().winner) for game in games] == [(8, None)] * 2


def test_each_opening_is_played_with_both_colours_and_saved(match, tmp_path):
    (tmp_path / "two.txt").write_text("h8 a1\nc3\n")
    facts = match("classic beginner --games 5 --jobs 2 --openings two.txt --seed 1 --sgf out.sgf")
    games = saved(tmp_path / "out.sgf")
    assert [str(game.moves()[0]) for game in games] == ["h8", "h8", "c3", "c3", "h8"]
    assert [game.black for game in games] == ["classic", "beginner"] * 2 + ["classic"]
    assert [game.outcome().winner for game in games[:2]] == [Colour.BLACK, Colour.WHITE]
    assert (facts["wins"], facts["losses"], facts["score"], facts["elo"]) == (5, 0, 1, None)
    assert all(0 < side["mean_seconds"] <= side["longest_seconds"] for side in facts["players"])


def test_a_seed_repeats_a_match_whatever_the_jobs(match, tmp_path):
    def games(line):
        match(f"casual beginner --games 4 --sgf out.sgf --force {line}")
        return [game.moves() for game in saved(tmp_path / "out.sgf")]

    assert games("--seed 1") == games("--seed 1 --jobs 2") != games("--seed 2")


def test_openings_are_made_for_other_boards(match, tmp_path):
    assert match("classic classic --size 3 --games 2")["draws"] == 2
    match("beginner casual --size 7 --rule renju --games 1 --sgf out.sgf")
    [game] = saved(tmp_path / "out.sgf")
    assert game.rules == Rules(7, 7, rule=Rule.RENJU)
    assert game.moves()[0] == game.rules.centre


def test_an_engine_is_told_its_clock(match, tmp_path):
    facts = match("--games 1 --clock 2+1.5", "classic", scripted.command(tmp_path))
    log = (tmp_path / "log").read_text()
    first, second, *_ = map(int, re.findall(r"time_left (\d+)", log))
    assert first == 120_000 and 100_000 < second <= 121_500 and second != first
    assert "timeout_match 120000" in log and "time_increment 1500" in log
    assert facts["players"][1]["forfeits"] == 0


def test_a_level_shares_out_its_clock_and_a_side_that_oversteps_loses():
    class Slow:
        """It takes four seconds a move, whatever it is allowed."""

        def decide(self, position, limits, stop):
            asked.append(limits)
            return Decision(position.legal_points()[0], Reason.ENGINE)

    asked, now = [], itertools.count(0, 4).__next__
    bots = dict.fromkeys(Colour, Slow())
    game = play_game(bots, Rules(), [], Limits(), Event(), now, TimeControl(0.15, 1))
    assert [limits.clock.left for limits in asked] == [9, 9, 6, 6, 3]
    assert all(0 < limits.seconds < limits.clock.left / 3 for limits in asked)
    assert (game.outcome, len(game.moves)) == (Outcome(Ending.TIME, Colour.WHITE), 4)


def test_a_sequential_test_stops_by_itself(capsys):
    assert main(["match", "beginner", "casual", "--sprt", "-50", "150", "--seed", "1"]) == 0
    out = capsys.readouterr().out
    assert "SPRT failed" in out and "Elo: at most -" in out


def test_a_failing_engine_forfeits_and_the_match_goes_on(match, tmp_path):
    facts = match("--games 2 --sgf out.sgf", "beginner", scripted.command(tmp_path, "crash!"))
    assert [side["forfeits"] for side in facts["players"]] == [0, 2]
    first, _ = saved(tmp_path / "out.sgf")
    assert first.outcome().winner is Colour.BLACK
    assert "out of stones" in [*first.root.main_line()][-1].comment


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_prints_and_saves(tmp_path, number):
    (tmp_path / "one").write_text("b2")
    line = "match casual beginner --size 3 --openings one --games 9999 --jobs 2 --sgf o.sgf --json"
    with subprocess.Popen(
        [*GOMOKU, *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as app:
        progress = app.stderr.readline()
        app.send_signal(number)
        out, err = app.communicate(timeout=30)
    assert progress.startswith(b"10/9999")
    assert app.returncode == 130 and b"Traceback" not in err
    assert json.loads(out)["games"] == len(saved(tmp_path / "o.sgf")) >= 10


def run_match(line, **streams):
    command = [*GOMOKU, "match", "beginner", "beginner", "--size", "3", *line.split()]
    return subprocess.run(command, timeout=30, **streams)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def test_a_closed_pipe_costs_no_game_and_ends_a_match_that_saves_none(closed_pipe):
    run_match("--games 14 --sgf out.sgf", stdout=closed_pipe, stderr=closed_pipe)
    assert len(saved("out.sgf")) == 14
    assert run_match("--games 99999", stdout=closed_pipe, stderr=closed_pipe).returncode == 141


def test_a_pipe_that_closes_as_on_windows_ends_a_match(tmp_path, monkeypatch):
    def write(_text):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))

    monkeypatch.setattr("gomoku_app.game.errors._CLOSED_PIPE", errno.EINVAL)
    with (tmp_path / "out").open("w") as out, (tmp_path / "log").open("w") as log:
        log.write = write
        with redirect_stdout(out), redirect_stderr(log):
            assert main(["match", "beginner", "beginner", "--size", "3", "--games", "40"]) == 141


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_on_a_full_disk_costs_no_result():
    with Path("/dev/full").open("w") as full:
        done = run_match("--games 14 --json", stdout=subprocess.PIPE, stderr=full)
        assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 14)
        done = run_match("--games 2", stdout=full, stderr=subprocess.PIPE)
        assert done.returncode and b"2 games" in done.stderr


@pytest.mark.parametrize("has_room_elsewhere", [True, False])
def test_games_that_cannot_be_saved_are_kept(tmp_path, monkeypatch, capsys, has_room_elsewhere):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("os.fsync", full)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / ("" if has_room_elsewhere else "none")))
    assert (
        main(
            ["match", *["beginner", "beginner", "--size", "3", "--games", "2", "--sgf", "out.sgf"]]
        )
        == 1
    )
    out, err = capsys.readouterr()
    assert "2 games" in out and "No space left" in err
    if has_room_elsewhere:
        assert len(saved(re.search(r"The games are in (.*) instead", err)[1])) == 2
    else:
        assert len(records.read(err.partition("gomoku: ")[0]).records) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_opening_file_as_people_save_it(tmp_path, encoding):
    text = "# Level ones\r\nH8,I9,A15\r\n\r\n0,0, 1,-1, -7,-7  # the same\r\nh8i9a15"
    (tmp_path / "file").write_text(text, encoding)
    assert read_openings(tmp_path / "file", Rules()) == [moves("h8 i9 a15")] * 3


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        ("./mastr", "", "neither a level (1-20, beginner, "),
        ("casual --games 0", "", "whole number"),
        ("casual --clock fast", "", "not a clock"),
        ("casual --sprt 5 5", "", "LOW must be below"),
        ("casual --sprt 0 nan", "", "not a number"),
        ("casual --sgf file.sgf", "", "--force"),
        ("casual --sgf absent/file.sgf", "", "cannot be written"),
        ("casual --openings absent", "", "cannot be read"),
        ("casual --openings file.sgf", "# none", "no openings"),
        ("casual --openings file.sgf", "h8\nh8 h8", "line 2: "),
        ("casual --openings file.sgf", "0,0, 1", "pairs of offsets"),
        ("casual --openings file.sgf", "-8,-8", "-8,-8 is off the board"),
        ("casual --openings file.sgf --size 3", "a1 a2 b1 b2 c1", "is over"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, capsys, line, text, words):
    (tmp_path / "file.sgf").write_text(text)
    assert main(["match", "classic", *line.split()]) != 0
    out, err = capsys.readouterr()
    assert words in err and not out
    assert (tmp_path / "file.sgf").read_text() == text
