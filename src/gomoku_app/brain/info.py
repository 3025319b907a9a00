"""What the manager has said with INFO."""

from dataclasses import dataclass

from gomoku_app.ai import Limits
from gomoku_app.ai.gomocup.protocol import NO_CLOCK, RULE_NUMBERS, numbers
from gomoku_app.ai.timing import LEAST, time_for_move
from gomoku_app.game import GomokuError, Position, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_

# 2 is Yixin-Board's number for Renju, and 5 is Renju with the bit for exactly five.
_RULES = {number: rule for rule, number in RULE_NUMBERS.items()} | {2: Rule.RENJU, 5: Rule.RENJU}
_CONTINUOUS = 2  # A bit of the rule's number.
_TURN_SHARE, _TURN_MARGIN = 0.95, 0.02  # The answer has to be back before the turn ends.
# "As fast as possible". By nodes, since on a busy machine a short time can pass with no search.
_BLITZ_NODES, _BLITZ_SECONDS = 3000, 0.25
_MEGABYTE = 1 << 20
_ROOMY_MB = 128  # The level's usual memory fits in this.
_PROGRAM_MB = 32  # Python and the modules.


class InfoProblem(Problem):
    CONTINUOUS_GAME = N_("The continuous game is not supported.")
    UNKNOWN_RULE = N_('Rule "{rule}" is not supported. Use 0, 1, 4, 8 or 9.')


@dataclass
class Info:
    """The manager's settings, and the engine's clock. Times are in seconds; None is no limit."""

    rule_text: str = "0"
    turn: float | None = None
    match: float | None = None
    told_left: float | None = None  # The latest `time_left`.
    spent: float | None = None  # Since then, or since the game began. None before any move.
    is_untimed: bool = False
    increment: float = 0
    nodes: int | None = None
    threads: int = 1
    fixed_threads: int | None = None  # From the command line, which has the last word.
    memory_mb: int | None = None  # For the search's tables.

    def note(self, key: str, text: str) -> None:
        """Store one setting. INFO has no answer, so a bad value is ignored.

        A bad rule is kept, and is refused at the next move.
        """
        if key == "rule":
            self.rule_text = text
        match key, numbers(text):
            case "timeout_turn", [value]:
                self.turn = max(0, value / 1000)
            case "timeout_match", [value]:
                self.is_untimed = value <= 0
                self.match = value / 1000
            case "time_left", [value]:
                self.told_left, self.spent = value / 1000, None
            case "time_increment", [value]:
                self.increment = max(0, value / 1000)
            case "max_node", [value]:
                self.nodes = value if value > 0 else None
            case "thread_num", [value]:
                self.threads = max(1, value)
            case "max_memory", [value]:
                is_tight = 0 < value < _ROOMY_MB * _MEGABYTE
                spare = value // _MEGABYTE - _PROGRAM_MB
                self.memory_mb = max(1, spare // 2) if is_tight else None

    def rule(self) -> Rule:
        """Return the rule that was set, or raise GomokuError if it is not supported."""
        match numbers(self.rule_text):
            case [number] if number in _RULES:
                return _RULES[number]
            case [number] if number - _CONTINUOUS in _RULES:
                raise GomokuError(InfoProblem.CONTINUOUS_GAME)
        raise GomokuError(InfoProblem.UNKNOWN_RULE, rule=self.rule_text)

    def limits(self, position: Position, gone: float) -> Limits:
        """Return the limits for a move, of whose time `gone` seconds are already used."""
        allowed, nodes = [], self.nodes
        if self.turn == 0:
            allowed, nodes = [_BLITZ_SECONDS], nodes or _BLITZ_NODES
        elif self.turn is not None:
            allowed = [self.turn * _TURN_SHARE - _TURN_MARGIN]
        clock = self.match if self.told_left is None else self.told_left
        if clock is not None and clock < NO_CLOCK / 1000 and not self.is_untimed:
            allowed.append(time_for_move(clock - (self.spent or 0), self.increment, position))
        seconds = max(LEAST, min(allowed) - gone) if allowed else None
        return Limits(seconds, nodes, self.fixed_threads or self.threads)

    def new_game(self) -> None:
        """Reset the clock, but keep a `time_left` that no move has used: it is for this game."""
        if self.spent is not None:
            self.told_left = self.spent = None

    def spend(self, seconds: float) -> None:
        """Take a move's time off the clock, for a manager that does not send `time_left`."""
        self.spent = (self.spent or 0) + seconds - self.increment
