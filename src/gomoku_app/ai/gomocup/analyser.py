"""Another engine as the analyser, by the commands that Rapfi and Yixin add to the protocol."""

import math
import re
import time
from contextlib import suppress
from threading import Event

from gomoku_app.ai.analyser import Analysis, Candidate, Reporter
from gomoku_app.ai.bot import Limits
from gomoku_app.ai.gomocup.engine import MOVED, Engine
from gomoku_app.ai.gomocup.process import EngineProblem, EngineProcess
from gomoku_app.ai.gomocup.protocol import NO_CLOCK, move_at
from gomoku_app.game import GomokuError, Move, Position

_GREETING = re.compile(r"MESSAGE INFO MAX_THREAD_NUM.*|(?:UNKNOWN|ERROR)\b.*", re.IGNORECASE)
_NEWS = re.compile(rf"INFO \w+ .*|{MOVED.pattern}", re.IGNORECASE)
_POINT = re.compile(r"(-?[0-9]{1,3}),(-?[0-9]{1,3})")
_MATE = re.compile(r"([+-]?)M([0-9]{1,4})")
_TO_GREET = 1.0  # Seconds, like those below.
_TO_STOP = 1.0
_FOR_A_PLAIN_MOVE = 3.0


class EngineAnalyser(Engine):
    """Another engine as an `Analyser`. One that lacks YXNBEST only gives its move."""

    def __init__(self, command: str, name: str) -> None:
        super().__init__(command)
        self._title = name
        self._knows_commands: dict[EngineProcess, bool] = {}

    def analyse(
        self, position: Position, count: int, limits: Limits, stop: Event, report: Reporter
    ) -> None:
        try:
            if not self._list_moves(position, count, limits, stop, report):
                seconds = min(limits.seconds or math.inf, _FOR_A_PLAIN_MOVE)
                move = self.decide(position, Limits(seconds), stop).move
                report(Analysis([Candidate((move,))], claimed_by=self._title))
        except GomokuError as error:
            if error.problem is not EngineProblem.STOPPED:
                raise

    def _list_moves(
        self, position: Position, count: int, limits: Limits, stop: Event, report: Reporter
    ) -> bool:
        """Report the engine's best moves as it finds them. Return False if it cannot list any."""
        with self._exchange():
            process = self._prepare(position, Event())  # Stopping a start would only repeat it.
            if process not in self._knows_commands:
                self._knows_commands = {process: _greets(process)}
            if not self._knows_commands[process]:
                return False
            process.forget_output()
            process.send([*_settings(limits), "YXBOARD", *self._stones(position), "DONE"])
            process.send([f"YXNBEST {count}"])
            reader = _InfoReader(position, self._title)
            patience = (limits.seconds or math.inf) + self._patience
            while (news := process.expect(_NEWS, patience, stop)) and not MOVED.fullmatch(news):
                if reader.take(news):
                    report(reader.analysis)
            if news is None:
                process.send(["YXSTOP"])
                process.expect(MOVED, _TO_STOP, Event())
            elif not reader.analysis.candidates:  # It moved without thinking, or refused.
                only = Candidate((self._legal_move(news, position),))
                report(Analysis([only], claimed_by=self._title))
            self._moved_at = time.monotonic()
            return True


class _InfoReader:
    """Puts an analysis together from `INFO` lines."""

    def __init__(self, position: Position, name: str) -> None:
        self.analysis = Analysis(claimed_by=name)
        self._position = position
        self._facts: dict[str, str] = {}
        self._candidates: list[Candidate] = []

    def take(self, line: str) -> bool:
        """Read one `INFO` line. Return True if it completes a depth, and so renews `analysis`."""
        _info, key, value = line.upper().split(maxsplit=2)
        if (key, value) != ("PV", "DONE"):
            self._facts[key] = value
            return False
        facts, self._facts = self._facts, {}
        with suppress(ValueError, KeyError):
            index, moves = int(facts["PV"]), self._playable(facts["BESTLINE"])
            chance = min(1, max(0, float(facts["WINRATE"]))) if "WINRATE" in facts else None
            mate = _MATE.fullmatch(facts.get("EVAL", ""))
            found = [Candidate(moves, chance, int(mate[1] + mate[2]) if mate else None)]
            self._candidates[index:] = found if moves else []
            if index + 1 >= int(facts.get("NUMPV", 1)):
                depth, nodes = facts.get("DEPTH", 0), facts.get("TOTALNODES", facts.get("NODES", 0))
                best = sorted(self._candidates, key=lambda each: -(each.chance or 0))
                self.analysis = Analysis(best, int(depth), int(nodes), self.analysis.claimed_by)
                return True
        return False

    def _playable(self, points: str) -> tuple[Move, ...]:
        """Return the moves in an engine's list of points, up to the first illegal one."""
        position, moves = self._position, []
        with suppress(GomokuError):
            for x, y in _POINT.findall(points):
                position = position.play(move := move_at(int(x), int(y), position.rules))
                moves.append(move)
        return tuple(moves)


def _greets(process: EngineProcess) -> bool:
    """Tell whether the engine knows Yixin's commands, by whether it answers YXSHOWINFO."""
    process.send(["YXSHOWINFO"])
    try:
        answer = process.expect(_GREETING, _TO_GREET, Event()) or ""
    except GomokuError as error:
        if error.problem is not EngineProblem.SILENT:
            raise
        return False
    return answer.upper().startswith("MESSAGE")


def _settings(limits: Limits) -> list[str]:
    """Return the `INFO` lines that set the limits of an analysis. A time of zero is no limit."""
    return [
        "INFO show_detail 2",
        f"INFO timeout_turn {round((limits.seconds or 0) * 1000)}",
        "INFO timeout_match 0",
        f"INFO time_left {NO_CLOCK}",
        f"INFO max_node {limits.nodes or 0}",
    ]
