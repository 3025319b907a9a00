"""What the readers of all formats share: the caller's choices, the warnings, and the rule."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from gomoku_app.game import Colour, Ending, GomokuError, Position, Record, Rule, Rules
from gomoku_app.game.rules import usual_connect
from gomoku_app.records.limits import MOST_SETUP_STONES, MOST_WARNINGS
from gomoku_app.records.problems import RecordProblem
from gomoku_app.records.taken_points import cut_at_taken_points

UNSTATED = (Rule.FREESTYLE, Rule.STANDARD, Rule.CARO)


@dataclass
class Reader:
    name: str = ""
    size: tuple[int, int] | None = None
    connect: int | None = None
    rule: Rule | None = None
    _warnings: list[GomokuError] = field(default_factory=list)
    _unshown: int = 0
    _setup_stones: int = 0

    def count_setup_stones(self, count: int) -> None:
        self._setup_stones += count
        if self._setup_stones > MOST_SETUP_STONES:
            raise GomokuError(RecordProblem.TOO_MANY_STONES, limit=MOST_SETUP_STONES)

    def warn(self, warning: GomokuError) -> None:
        if len(self._warnings) < MOST_WARNINGS:
            self._warnings.append(warning)
        else:
            self._unshown += 1

    def skip(self, line: int, text: str) -> None:
        """Warn of text that is no part of a game."""
        self.warn(at_line(line, GomokuError(RecordProblem.TEXT_SKIPPED, text=excerpt(text))))

    def warnings(self) -> list[GomokuError]:
        more = GomokuError(RecordProblem.MORE_WARNINGS, count=self._unshown)
        return self._warnings + [more] * bool(self._unshown)

    def decode(self, data: bytes, encoding: str) -> str:
        try:
            return data.decode(encoding)
        except UnicodeError:
            if not any(old.problem is RecordProblem.BAD_CHARACTERS for old in self._warnings):
                self.warn(GomokuError(RecordProblem.BAD_CHARACTERS))
            return data.decode(encoding, "replace")

    def board(self, size: tuple[int, int] = (15, 15), connect: int | None = None) -> Rules:
        """What the file states, under the caller's choices. `finish` settles the rule."""
        width, height = self.size or size
        if self.connect is not None:
            connect = self.connect
        length = usual_connect(width, height) if connect is None else connect
        return Rules(width, height, length, self.rule or Rule.FREESTYLE)

    def finish(self, records: list[Record], rules: list[Sequence[Rule]]) -> list[Record]:
        """Check each game, and give it the first of its possible rules that fits its moves."""
        if not records:
            raise GomokuError(RecordProblem.NO_GAME)
        for number, (record, choices) in enumerate(zip(records, rules, strict=True), 1):
            for warning in cut_at_taken_points(record):
                placed = GomokuError(RecordProblem.IN_GAME, number=number, cause=warning)
                self.warn(placed if len(records) > 1 else warning)
            record.start = _under(self.rule or fitting_rule(record, choices), record.start)
        return records


def fitting_rule(record: Record, choices: Sequence[Rule] = UNSTATED) -> Rule:
    """The first rule under which the main line does not go on after a win."""
    if record.rules.connect != 5:
        choices = [rule for rule in choices if rule is not Rule.RENJU] or UNSTATED
    if len(choices) == 1:
        return choices[0]
    return next((rule for rule in choices if _fits(record, rule)), choices[0])


def at_line(number: int, cause: GomokuError) -> GomokuError:
    return GomokuError(RecordProblem.AT_LINE, number=number, cause=cause)


@contextmanager
def place(problem: RecordProblem, number: int) -> Iterator[None]:
    """Say where any error inside arose."""
    try:
        yield
    except GomokuError as cause:
        raise GomokuError(problem, number=number, cause=cause) from None


def excerpt(text: str) -> str:
    words = " ".join(text.strip()[:100].split())
    return words if len(words) <= 40 else f"{words[:37]}..."


def _fits(record: Record, rule: Rule) -> bool:
    position = _under(rule, record.start)
    for node in record.root.main_line():
        if node.setup:  # What follows is another position, and no longer this game.
            break
        if node.move and position.outcome and position.outcome.ending is Ending.LINE:
            return False
        position = node.after(position)
    return True


def _under(rule: Rule, start: Position) -> Position:
    if rule is start.rules.rule:
        return start
    black, white = map(start.stones.of, Colour)
    return Position.set_up(replace(start.rules, rule=rule), black, white, start.to_move)
