"""Any Gomocup engine as a `Bot`."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import zip_longest
from pathlib import PurePath
from threading import Event, Lock

from gomoku_app.ai.bot import Decision, Limits
from gomoku_app.ai.gomocup.process import EngineProblem, EngineProcess, split_command
from gomoku_app.ai.gomocup.protocol import (
    NO_CLOCK,
    OPPONENT,
    OWN,
    RULE_NUMBERS,
    move_at,
    numbers,
    spell,
)
from gomoku_app.ai.reasons import Reason
from gomoku_app.game import PASS, Colour, GomokuError, Move, Point, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_

_USUAL_SECONDS = 2.0
_MEMORY = 350 << 20  # As at Gomocup.
_TO_STOP = 0.02  # Seconds for an engine that knows YXSTOP to give its move.
_TO_END = 1.0
_REST = 0.04  # Some engines drop a command that comes the instant they have moved.

_STARTED = re.compile(r"OK|(?:ERROR|UNKNOWN)\b.*", re.IGNORECASE)
MOVED = re.compile(r"(?:SUGGEST\s+)?-?[0-9]{1,9}\s*,\s*-?[0-9]{1,9}|ERROR\b.*", re.IGNORECASE)


class AnswerProblem(Problem):
    ONLY_FIVE = N_("The engine {engine} plays five in a row, not {connect}.")
    REFUSED_BOARD = N_('The engine {engine} refused a {size} board: "{text}"')
    REFUSED = N_('The engine {engine} refused to move: "{text}"')
    ILLEGAL_MOVE = N_("The engine {engine} chose an illegal move. {cause}")
    OFF_BOARD = N_('The engine {engine} answered "{text}", which is off the board.')


class Engine:
    """A bot that runs a Gomocup engine in another process.

    The program starts on first use, and again after any failure, which raises GomokuError. It is
    sent only the commands that every engine must know, and not even ABOUT, which some never answer.
    It counts as hung when it is `patience` seconds late.
    """

    def __init__(self, command: str, *, patience: float = 10) -> None:
        self.command, self._patience = command, patience
        self._turn = Lock()
        self._process: EngineProcess | None = None
        self._rules: Rules | None = None  # Of the game that it has started.
        self._known: Position | None = None  # Its board, once it has moved in that game.
        self._moved_at = 0.0
        self._game: tuple[Position, tuple[Move, ...]] | None = None

    @property
    def name(self) -> str:
        """The engine's command without its folders."""
        with suppress(GomokuError):
            return " ".join(PurePath(word).name or word for word in split_command(self.command))
        return self.command

    def supports(self, rules: Rules) -> bool:
        """Tell whether the game is five in a row, the only length that the protocol has.

        Only starting a game shows which boards an engine takes.
        """
        return rules.connect == 5

    def follow(self, start: Position, moves: Iterable[Move]) -> None:
        """Note the game's moves so far, so that BOARD can list the stones in the order of play."""
        self._game = start, tuple(moves)

    def get_ready(self, position: Position, stop: Event) -> None:
        """Start the program and its game now, so that `decide` need not spend time on that."""
        with self._exchange():
            self._prepare(position, stop)

    def decide(self, position: Position, limits: Limits, stop: Event) -> Decision:
        """Ask the engine for its move. If it is stopped and gives none at once, raise STOPPED."""
        seconds = _USUAL_SECONDS if limits.seconds is None else limits.seconds
        with self._exchange():
            process = self._prepare(position, stop)
            process.forget_output()
            process.send([*_limit_lines(seconds, limits), *self._question(position)])
            answer = process.expect(MOVED, seconds + self._patience, stop)
            if answer is None:
                return self._hurry(process, position)
            move = self._legal_move(answer, position)
            if answer.upper().startswith("SUGGEST"):
                process.send([f"PLAY {spell(move, position.rules)}"])
                process.expect(MOVED, self._patience, stop)
            self._known, self._moved_at = position.play(move), time.monotonic()
            return Decision(move, Reason.ENGINE, line=(move,))

    def close(self) -> None:
        """End the program without waiting for it. Any thread may call this, even in `decide`."""
        process, self._process = self._process, None
        if process:
            process.end(0 if self._turn.locked() else _TO_END)

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        """Hold the engine for one request and its answer, and kill it if they fail."""
        with self._turn:
            try:
                yield
            except BaseException:
                self._discard()
                raise

    def _discard(self) -> None:
        """Kill the program and forget its game."""
        if process := self._process:
            process.kill()
        self._process = self._rules = self._known = None

    def _prepare(self, position: Position, stop: Event) -> EngineProcess:
        """Return the running process, with a new game begun unless the position continues one."""
        rules = position.rules
        if position.outcome:
            raise GomokuError(MoveProblem.GAME_OVER)
        if not self.supports(rules):
            raise GomokuError(AnswerProblem.ONLY_FIVE, engine=self.name, connect=rules.connect)
        if (process := self._process) is None or not process.is_running:
            self._discard()
            process = self._process = EngineProcess(split_command(self.command), self.name)
        stop.wait(self._moved_at + _REST - time.monotonic())
        if rules != self._rules or (self._known and self._reply_in(position) is None):
            self._new_game(process, rules, stop)
        return process

    def _new_game(self, process: EngineProcess, rules: Rules, stop: Event) -> None:
        """Send the settings and START, and raise GomokuError unless the engine answers OK."""
        width, height = rules.width, rules.height
        settings = [
            f"INFO rule {RULE_NUMBERS[rules.rule]}",
            f"INFO max_memory {_MEMORY}",
            "INFO thread_num 1",
            f"INFO timeout_match {NO_CLOCK}",
        ]
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        process.forget_output()
        # Some engines need the settings before the board, and others forget them with it.
        process.send([*settings, start])
        answer = process.expect(_STARTED, self._patience, stop)
        if answer is None:
            raise GomokuError(EngineProblem.STOPPED, engine=self.name)
        if answer.upper() != "OK":
            size = f"{width}x{height}"
            raise GomokuError(AnswerProblem.REFUSED_BOARD, engine=self.name, size=size, text=answer)
        process.send(settings)
        self._rules, self._known = rules, None

    def _reply_in(self, position: Position) -> Point | None:
        """Return the one move that leads from the engine's board to this position, or None."""
        if self._known is None:
            return None
        colour = self._known.to_move
        for point in set(position.stones.of(colour)) - set(self._known.stones.of(colour)):
            if self._known[point] is None and self._known.place(point, colour) == position:
                return point
        return None

    def _question(self, position: Position) -> list[str]:
        """Return the lines that ask for a move: TURN if that will do, and else BOARD or BEGIN."""
        if reply := self._reply_in(position):
            return [f"TURN {spell(reply, position.rules)}"]
        return ["BOARD", *stones, "DONE"] if (stones := self._stones(position)) else ["BEGIN"]

    def _stones(self, position: Position) -> list[str]:
        """Return the position's stones as the lines of a BOARD command."""
        return [
            f"{spell(move, position.rules)},{OWN if colour is position.to_move else OPPONENT}"
            for move, colour in self._moves_to(position)
        ]

    def _moves_to(self, position: Position) -> list[tuple[Move, Colour]]:
        """Return moves that lead to the position, in the real order if `follow` has given it."""
        reached, moves = self._game or (position, ())
        played = _in_turns(reached)
        for move in moves:
            if reached == position:
                break
            played.append((move, reached.to_move))
            reached = reached.place(move, reached.to_move)
        return played if reached == position else _in_turns(position)

    def _hurry(self, process: EngineProcess, position: Position) -> Decision:
        """Tell the engine to move now and return its move, or raise STOPPED if it does not."""
        process.send(["YXSTOP"])
        try:
            move = self._legal_move(process.expect(MOVED, _TO_STOP, Event()) or "", position)
        except GomokuError:
            raise GomokuError(EngineProblem.STOPPED, engine=self.name) from None
        self._discard()  # It may yet complain of YXSTOP.
        return Decision(move, Reason.ENGINE, line=(move,))

    def _legal_move(self, answer: str, position: Position) -> Move:
        """Return the move in the engine's answer, or raise GomokuError if it is no legal move."""
        if not (place := numbers(answer.upper().removeprefix("SUGGEST"))):
            raise GomokuError(AnswerProblem.REFUSED, engine=self.name, text=answer)
        move = move_at(place[0], place[1], position.rules)
        if isinstance(move, Point) and move not in position.rules:
            raise GomokuError(AnswerProblem.OFF_BOARD, engine=self.name, text=answer)
        try:
            position.play(move)
        except GomokuError as cause:
            raise GomokuError(AnswerProblem.ILLEGAL_MOVE, engine=self.name, cause=cause) from None
        return move


def _limit_lines(seconds: float, limits: Limits) -> list[str]:
    """Return the `INFO` lines that tell an engine its limits for the next move."""
    times = {"timeout_turn": seconds}
    if clock := limits.clock:
        times |= {"timeout_match": clock.whole, "time_increment": clock.increment}
    times["time_left"] = clock.left if clock else NO_CLOCK
    lines = [f"INFO {key} {min(round(each * 1000), NO_CLOCK)}" for key, each in times.items()]
    return [*lines, f"INFO max_node {limits.nodes or 0}"]


def _in_turns(position: Position) -> list[tuple[Move, Colour]]:
    """Return a position's stones as Black's and White's moves in turn, as engines expect."""
    black: list[Move] = [*position.stones.of(Colour.BLACK)]
    white: list[Move] = [*position.stones.of(Colour.WHITE)]
    if position.rules.allows_passing:
        # The counts tell an engine its colour, so passes have to be among them.
        excess = len(black) - len(white) - (position.to_move is Colour.WHITE)
        black, white = black + [PASS] * -excess, white + [PASS] * excess
    return [
        (move, colour)
        for pair in zip_longest(black, white)
        for move, colour in zip(pair, Colour, strict=True)
        if move is not None
    ]
