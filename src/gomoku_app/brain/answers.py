"""The engine's answer to each command. One that fails leaves the board as it was."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from random import Random
from threading import Event

from gomoku_app import __version__
from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.bot import Ponderer
from gomoku_app.ai.gomocup.protocol import OPPONENT, OWN, numbers, spell
from gomoku_app.brain.board import ManagerBoard, StoneProblem
from gomoku_app.brain.info import Info
from gomoku_app.brain.reader import Command
from gomoku_app.game import Colour, GomokuError, Move, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.text import _, explain, plain

_OK = "OK"


class CommandProblem(Problem):
    NOT_STARTED = N_("There is no board yet. Send START first.")
    BAD_SWAP2 = N_("SWAP2BOARD takes no stones, three or five, not {count}.")


class Brain:
    def __init__(
        self,
        level: str,
        connect: int,
        seed: int | None,
        now: Callable[[], float],
        threads: int | None = None,
    ) -> None:
        self._level, self._connect, self._now = level, connect, now
        self._rng = Random(seed)
        self._info = Info(fixed_threads=threads)
        self._started: ManagerBoard | None = None
        self._left: Position | None = None  # By its last move.
        # One bot serves every game, until the memory limit changes.
        self._bot = lru_cache(maxsize=1)(lambda mb: make_bot(level, seed, memory_mb=mb))
        self._handlers: dict[str, Callable[[Command], str | None]] = {
            "ABOUT": self._about,
            "INFO": self._note,
            "START": self._start,
            "RECTSTART": self._start,
            "RESTART": lambda command: self._new_game(self._board.rules),
            "BEGIN": lambda command: self._move(ManagerBoard(self._board.rules), command),
            "BOARD": lambda command: self._move(self._board.filled(command.stones), command),
            "TURN": self._turn,
            "PLAY": self._play,
            "TAKEBACK": self._take_back,
            "SWAP2BOARD": self._swap2,
            "YXBOARD": self._set_up,
            "YXSHOWFORBID": self._forbidden,
        }

    def answer(self, command: Command) -> str | None:
        if command.name not in self._handlers:
            complaint = _("{command} is not a command of this engine.")
            return "UNKNOWN " + complaint.format(command=plain(command.name[:40]))
        try:
            return self._handlers[command.name](command)
        except GomokuError as error:
            return f"ERROR {explain(error)}"

    def ponder(self, stop: Event) -> None:
        """Think about the position that its last move left."""
        if self._left and isinstance(bot := self._bot(self._info.memory_mb), Ponderer):
            bot.ponder(self._left, self._info.fixed_threads or self._info.threads, stop)

    @property
    def _board(self) -> ManagerBoard:
        if self._started is None:
            raise GomokuError(CommandProblem.NOT_STARTED)
        return self._started

    def _about(self, command: Command) -> str:
        return f'name="gomoku {self._level}", version="{__version__}"'

    def _note(self, command: Command) -> None:
        key, *value = command.text.split(maxsplit=1) or [""]
        self._info.note(key.lower(), "".join(value))
        if key.lower() == "rule":
            self._warm_up()

    def _start(self, command: Command) -> str:
        sides = numbers(command.text)
        if len(sides) not in (1, 2):
            example = "15" if command.name == "START" else "20,15"
            raise GomokuError(StoneProblem.BAD_NUMBERS, text=command.text, example=example)
        return self._new_game(Rules(sides[0], sides[-1], self._connect))

    def _new_game(self, rules: Rules) -> str:
        self._started = ManagerBoard(rules)
        self._info.new_game()
        self._warm_up()
        return _OK

    def _warm_up(self) -> None:
        """Have the rule's tables built while no clock runs."""
        with suppress(GomokuError):  # No board yet, or a bad rule, which a move will report.
            empty = ManagerBoard(self._board.rules).position(self._info.rule())
            # By a small bot, as a memory limit may be yet to come.
            make_bot(self._level, memory_mb=1).decide(empty, Limits(nodes=1), Event())

    def _turn(self, command: Command) -> str:
        return self._move(self._board.put(self._board.read(command.text), OPPONENT), command)

    def _play(self, command: Command) -> str:
        move = self._board.read(command.text)
        self._started = self._board.put(move, OWN)
        return spell(move, self._board.rules)

    def _take_back(self, command: Command) -> str:
        self._started = self._board.without(self._board.read(command.text))
        return _OK

    def _set_up(self, command: Command) -> None:
        self._started = self._board.filled(command.stones)

    def _forbidden(self, command: Command) -> str:
        position = self._board.position(self._info.rule())
        top = position.rules.height - 1
        points = (f"{point.column:02}{top - point.row:02}" for point in position.forbidden())
        return f"FORBID {''.join(points)}."

    def _move(self, board: ManagerBoard, command: Command) -> str:
        position = board.position(self._info.rule())
        move = self._decide(position, command)
        self._started, self._left = board.put(move, OWN), position.play(move)
        self._info.spend(self._now() - command.received)
        return spell(move, board.rules)

    def _decide(self, position: Position, command: Command) -> Move:
        bot = self._bot(self._info.memory_mb)
        return bot.decide(position, self._limits(position, command), command.stop).move

    def _limits(self, position: Position, command: Command) -> Limits:
        return self._info.limits(position, gone=self._now() - command.received)

    def _swap2(self, command: Command) -> str:
        if len(command.stones) not in (0, 3, 5):
            raise GomokuError(CommandProblem.BAD_SWAP2, count=len(command.stones))
        given = [self._board.read(line) for line in command.stones]
        position = self._board.in_turns(given, last=OPPONENT).position(self._info.rule())
        added = self._swap2_stones(position, len(given), command)
        self._started = self._board.in_turns([*given, *added], last=OWN)
        self._info.spend(self._now() - command.received)
        return " ".join(spell(move, position.rules) for move in added) or "SWAP"

    def _swap2_stones(self, position: Position, count: int, command: Command) -> tuple[Move, ...]:
        """None to take black; one, white's next move, to take white."""
        from gomoku_app.ai import opening_play

        bot, limits = self._bot(self._info.memory_mb), self._limits(position, command)
        if not count:
            return opening_play.offer(bot, position.rules, self._rng, limits, command.stop)
        # Leave half of the turn for white's move.
        half = Limits(limits.seconds and limits.seconds / 2, limits.nodes)
        choice = opening_play.choose(bot, position, count == 3, self._rng, half, command.stop)
        if isinstance(choice, Colour):
            return () if choice is Colour.BLACK else (self._decide(position, command),)
        return choice
