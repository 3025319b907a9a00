import shlex
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.ai.gomocup.analyser import EngineAnalyser
from gomoku_app.game import GomokuError
from tests.support.boards import moves, played

SCRIPT = Path(__file__).parents[2] / "support/scripted_engine.py"


def analyser(folder, fault):
    command = shlex.join([sys.executable, str(SCRIPT), str(folder), fault])
    return closing(EngineAnalyser(command, "peer"))


def first_report(engine, position, count=2):
    stop, reports = Event(), []
    engine.analyse(position, count, Limits(), stop, lambda new: (reports.append(new), stop.set()))
    return reports


def test_its_lines_are_read_as_claims_and_cut_where_they_stop_being_legal(tmp_path):
    with analyser(tmp_path, "analyser") as engine:
        win = Candidate(tuple(moves("b15 b14")), 1, 7)
        other = Candidate(tuple(moves("c15 b14")), 0.25)
        assert first_report(engine, played("a15")) == [Analysis([win, other], 9, 12345, "peer")]
        assert first_report(engine, played("a15 b15"), 1)[0].candidates[0].line[0] == other.line[0]
    assert len((tmp_path / "pids").read_text().split()) == 1


def test_an_engine_without_those_commands_gives_its_move(tmp_path):
    with analyser(tmp_path, "") as engine:
        [analysis] = first_report(engine, played("a15"))
    assert analysis == Analysis([Candidate(tuple(moves("b15")))], claimed_by="peer")


def test_a_crash_is_named(tmp_path):
    with analyser(tmp_path, "crash") as engine, pytest.raises(GomokuError) as caught:
        first_report(engine, played("h8"))
    assert caught.value.fields["text"] == "out of stones"
