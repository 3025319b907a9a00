"""What the manager has said with INFO."""

from dataclasses import dataclass

from gomoku_app.ai import Limits
from gomoku_app.ai.gomocup.protocol import RULE_NUMBERS, numbers
from gomoku_app.ai.timing import LEAST, budget
from gomoku_app.brain.board import StoneProblem
from gomoku_app.game import GomokuError, Position, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_

_RULES = {number: rule for rule, number in RULE_NUMBERS.items()} | {5: Rule.RENJU}
_CONTINUOUS = 2  # A bit of the rule's number.
_TURN_SHARE, _TURN_MARGIN = 0.95, 0.02  # The answer has to be back before the turn ends.
_MEGABYTE = 1 << 20
_ROOMY_MB = 128  # The level's usual memory fits in this.
_PROGRAM_MB = 32  # Python and the modules.


class InfoProblem(Problem):
    UNKNOWN_RULE = N_('Rule "{rule}" is not supported. Use 0, 1, 4, 8 or 9.')


@dataclass
class Info:
    """Times are in seconds, and None is no limit."""

    rule_text: str = "0"
    turn: float | None = None
    match: float | None = None
    left: float | None = None
    is_untimed: bool = False
    increment: float = 0
    nodes: int | None = None
    threads: int = 1
    fixed_threads: int | None = None  # From the command line, which has the last word.
    memory_mb: int | None = None  # For the search's tables.

    def note(self, key: str, text: str) -> None:
        """INFO has no answer, so what makes no sense is left out, or for a rule kept for later."""
        if key == "rule":
            self.rule_text = text
        match key, numbers(text):
            case "timeout_turn", [value]:
                self.turn = value / 1000
            case "timeout_match", [value]:
                self.is_untimed = value <= 0
                self.match = self.left = None if self.is_untimed else value / 1000
            case "time_left", [value] if not self.is_untimed:
                self.left = value / 1000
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
        match numbers(self.rule_text):
            case [number] if number in _RULES:
                return _RULES[number]
            case [number] if number - _CONTINUOUS in _RULES:
                raise GomokuError(StoneProblem.CONTINUOUS_GAME)
        raise GomokuError(InfoProblem.UNKNOWN_RULE, rule=self.rule_text)

    def limits(self, position: Position, gone: float) -> Limits:
        """`gone` is the time that this turn has taken already."""
        allowed = []
        if self.turn is not None:
            allowed.append(self.turn * _TURN_SHARE - _TURN_MARGIN)
        if self.left is not None:
            allowed.append(budget(self.left, self.increment, position))
        seconds = max(LEAST, min(allowed) - gone) if allowed else None
        return Limits(seconds, self.nodes, self.fixed_threads or self.threads)

    def new_game(self) -> None:
        self.left = self.match

    def spend(self, seconds: float) -> None:
        """Keep the clock for a manager that does not send `time_left`."""
        if self.left is not None:
            self.left += self.increment - seconds
