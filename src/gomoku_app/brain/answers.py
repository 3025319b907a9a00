"""The engine's answer to each command. One that fails leaves the board as it was."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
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
from gomoku_app.game import Colour, GomokuError, Move, Point, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.text import _, explain, plain

_OK = "OK"
_MOST_OFFERS = 8
_SECONDS_TO_ANALYSE = 2  # Unless the manager has set a limit.


class CommandProblem(Problem):
    NOT_STARTED = N_("There is no board yet. Send START first.")
    BAD_SWAP2 = N_("SWAP2BOARD takes no stones, three or five, not {count}.")
    WRONG_STONES = N_("{command} takes {expected} stones, not {count}.")
    BAD_COUNT = N_('{command} takes a number from 1 to {most}, not "{text}".')


class Brain:
    """The engine's state between commands: its board, its settings and its bot."""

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
            "YXNBEST": self._best_moves,
            **{f"YXSWAP2STEP{step}": self._yixin_swap2 for step in range(1, 4)},
            **{f"YXSOOSORVSTEP{step}": self._soosyrv for step in range(1, 7)},
        }

    def answer(self, command: Command) -> str | None:
        """Carry out a command, and return the lines to answer with, or None if it has no answer."""
        if command.name not in self._handlers:
            complaint = _("{command} is not a command of this engine.")
            return "UNKNOWN " + complaint.format(command=plain(command.name[:40]))
        try:
            return self._handlers[command.name](command)
        except GomokuError as error:
            return f"ERROR {explain(error)}"

    def ponder(self, stop: Event) -> None:
        """Think about the position after the engine's last move, until `stop` is set."""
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
        """Store the setting of an INFO command."""
        key, *value = command.text.split(maxsplit=1) or [""]
        self._info.note(key.lower(), "".join(value))
        if key.lower() == "rule":
            self._warm_up()

    def _start(self, command: Command) -> str:
        """Begin a game on a board of the size that START or RECTSTART gives."""
        sides = numbers(command.text)
        if len(sides) not in (1, 2):
            example = "15" if command.name == "START" else "20,15"
            raise GomokuError(StoneProblem.BAD_NUMBERS, text=command.text, example=example)
        if command.name == "START":
            sides.reverse()  # Only Yixin-Board gives two, and its points have the row first.
        return self._new_game(Rules(sides[0], sides[-1], self._connect))

    def _new_game(self, rules: Rules) -> str:
        self._started = ManagerBoard(rules)
        self._info.new_game()
        self._warm_up()
        return _OK

    def _warm_up(self) -> None:
        """Build the search's tables for the rule now, while no clock runs."""
        with suppress(GomokuError):  # No board yet, or a bad rule, which a move will report.
            empty = ManagerBoard(self._board.rules).position(self._info.rule())
            # By a small bot, as a memory limit may be yet to come.
            make_bot(self._level, memory_mb=1).decide(empty, Limits(nodes=1), Event())

    def _turn(self, command: Command) -> str:
        """Put down the opponent's move, and answer with the engine's."""
        return self._move(self._board.put(self._board.read(command.text), OPPONENT), command)

    def _play(self, command: Command) -> str:
        """Put down a move that the manager has chosen for the engine, and echo it."""
        move = self._board.read(command.text)
        self._started = self._board.put(move, OWN)
        return spell(move, self._board.rules)

    def _take_back(self, command: Command) -> str:
        self._started = self._board.without(self._board.read(command.text))
        return _OK

    def _set_up(self, command: Command) -> None:
        """Replace the board with the command's stones, without moving."""
        self._started = self._board.filled(command.stones)

    def _forbidden(self, command: Command) -> str:
        """Return the FORBID line, which lists the fouls of the side to move."""
        position = self._board.position(self._info.rule())
        top = position.rules.height - 1
        points = (f"{point.column:02}{top - point.row:02}" for point in position.forbidden())
        return f"FORBID {''.join(points)}."

    def _move(self, board: ManagerBoard, command: Command) -> str:
        """Choose the engine's move on this board, put it down, and return it as text."""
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
        """Answer Gomocup's SWAP2BOARD with the stones that the engine adds, or with SWAP."""
        if len(command.stones) not in (0, 3, 5):
            raise GomokuError(CommandProblem.BAD_SWAP2, count=len(command.stones))
        given = [self._board.read(line) for line in command.stones]
        position = self._board.in_turns(given, last=OPPONENT).position(self._info.rule())
        added = self._swap2_stones(position, len(given), command)
        self._started = self._board.in_turns([*given, *added], last=OWN)
        self._info.spend(self._now() - command.received)
        return " ".join(spell(move, position.rules) for move in added) or "SWAP"

    def _swap2_stones(self, position: Position, count: int, command: Command) -> tuple[Move, ...]:
        """Return the engine's answer to `count` stones of Swap2, as the stones that it adds.

        It adds three to open, two to pass the choice on, one to take White, and none to take Black.
        """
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

    def _yixin_swap2(self, command: Command) -> str:
        """Take a step of Swap2: place three stones, answer three, or answer five."""
        from gomoku_app.ai import opening_play
        from gomoku_app.brain.yixin import swap2_lines

        step = int(command.name[-1])
        given = [move for move, _owner in self._board.moves] if step > 1 else []
        _check_stones(command, len(given), expected=(0, 3, 5)[step - 1])
        position = self._board.in_turns(given, last=OPPONENT).position(self._info.rule())
        bot, limits = self._bot(self._info.memory_mb), self._limits(position, command)
        choice = (
            opening_play.choose(bot, position, step == 2, self._rng, limits, command.stop)
            if given
            else opening_play.offer(bot, position.rules, self._rng, limits, command.stop)
        )
        added = () if isinstance(choice, Colour) else choice
        # If the engine ends up with Black, the next command may be a bare TURN.
        last = OPPONENT if choice is Colour.WHITE else OWN
        self._started = self._board.in_turns([*given, *added], last)
        self._info.spend(self._now() - command.received)
        return "\n".join(swap2_lines(position.rules, len(given), added, choice is Colour.BLACK))

    def _soosyrv(self, command: Command) -> str:
        """Take the step of Soosyrv-8 that Yixin-Board asks for."""
        from gomoku_app.ai.opener import Opener
        from gomoku_app.brain.yixin import SOOSYRV_STONES, soosyrv_lines

        step = int(command.name[-1])
        count = _number_in(command, _MOST_OFFERS) if step in (4, 5) else 0
        given = list(map(self._board.read, command.stones))
        board = self._board.in_turns(given, last=OPPONENT)
        stones = [move for move in given if isinstance(move, Point)]
        offered = max(1, len(stones) - 4) if step == 6 else 0
        _check_stones(command, len(stones), expected=SOOSYRV_STONES[step] + offered)
        empty = ManagerBoard(board.rules).position(self._info.rule())
        bot, limits = self._bot(self._info.memory_mb), self._limits(empty, command)
        opener = Opener(bot, self._rng, limits, command.stop)
        lines = soosyrv_lines(step, opener, empty.rules, stones, count)
        self._info.spend(self._now() - command.received)
        return "\n".join(lines)

    def _best_moves(self, command: Command) -> str:
        """List the search's best moves, whatever the level, and then play the first."""
        from gomoku_app.ai.analysis import Analyst
        from gomoku_app.ai.thinker import Thinker
        from gomoku_app.brain.yixin import best_move_lines

        board = replace(self._board, to_move=OWN)
        count = _number_in(command, board.rules.width * board.rules.height)
        position, bot = board.position(self._info.rule()), self._bot(self._info.memory_mb)
        analyst = bot.analyst if isinstance(bot, Thinker) else Analyst(memory_mb=4)
        limits = self._limits(position, command)
        if limits.seconds is None and limits.nodes is None:
            limits = replace(limits, seconds=_SECONDS_TO_ANALYSE)
        best = analyst.best_moves(position, limits, command.stop, count)
        self._started = board.put(best[0].move, OWN)
        return "\n".join([*best_move_lines(best, board.rules), spell(best[0].move, board.rules)])


def _number_in(command: Command, most: int) -> int:
    """Return the number that follows a command, or raise GomokuError unless it is 1 to `most`."""
    match numbers(command.text):
        case [number] if 1 <= number <= most:
            return number
    raise GomokuError(CommandProblem.BAD_COUNT, command=command.name, most=most, text=command.text)


def _check_stones(command: Command, count: int, expected: int) -> None:
    """Raise GomokuError unless the command came with the expected number of stones."""
    if count != expected:
        fields = {"command": command.name, "expected": expected, "count": count}
        raise GomokuError(CommandProblem.WRONG_STONES, **fields)
