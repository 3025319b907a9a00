"""Opening rules. Each is a chain of phases that ends in ordinary play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from gomoku_app.game import GomokuError, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.play.seat import Seat


class OpeningProblem(Problem):
    NEEDS_LONG_LINES = N_("{opening} needs five or six in a row, not {connect}.")
    NEEDS_EMPTY_BOARD = N_("{opening} starts from an empty board.")


class Choice(StrEnum):
    """What a player may decide in an opening. Saved games hold these values."""

    BLACK = auto()
    WHITE = auto()
    TWO_MORE = auto()


@dataclass(frozen=True, eq=False)
class Phase:
    """One seat places stones of both colours, or makes a choice. None stands for ordinary play."""

    seat: Seat
    prompt: str
    until: int = 0  # The number of stones on the board that ends a phase of placing,
    then: "Phase | None" = None  # and what follows it.
    choices: Mapping[Choice, "Phase | None"] = field(default_factory=dict)


@dataclass(frozen=True)
class OpeningRule:
    title: str
    summary: str
    first: Phase | None = None
    about: str = ""  # For the help.


class Opening(StrEnum):
    """The names by which flags, settings and saved games know the rows of `OPENINGS`."""

    FREE = auto()
    SWAP2 = auto()

    @property
    def rule(self) -> OpeningRule:
        return OPENINGS[self]

    def check(self, rules: Rules, start: Position | None = None) -> None:
        if not self.rule.first:
            return
        title = self.rule.title
        if rules.connect < 5:  # The opening's own black stones would decide the game.
            raise GomokuError(OpeningProblem.NEEDS_LONG_LINES, opening=title, connect=rules.connect)
        if start and start != Position.empty(rules):
            raise GomokuError(OpeningProblem.NEEDS_EMPTY_BOARD, opening=title)


_TAKE_A_SIDE: dict[Choice, Phase | None] = {Choice.BLACK: None, Choice.WHITE: None}
_LAST_CHOICE = Phase(Seat.FIRST, N_("Choose your side. White moves next."), choices=_TAKE_A_SIDE)
_TWO_MORE = Phase(
    Seat.SECOND,
    N_("Add a white and a black stone. Your opponent then chooses a side."),
    until=5,
    then=_LAST_CHOICE,
)
_FIRST_CHOICE = Phase(
    Seat.SECOND,
    N_("Choose your side; White moves next. Or add two stones, and let your opponent choose."),
    choices=_TAKE_A_SIDE | {Choice.TWO_MORE: _TWO_MORE},
)
_FIRST_THREE = Phase(
    Seat.FIRST,
    N_("Place black, white and black. Your opponent then chooses a side, so keep it even."),
    until=3,
    then=_FIRST_CHOICE,
)

OPENINGS = {
    Opening.FREE: OpeningRule(N_("Free"), N_("Black starts anywhere")),
    Opening.SWAP2: OpeningRule(
        "Swap2",
        N_("One player places three stones, and the other chooses a side"),
        _FIRST_THREE,
        N_(
            "Swap2 takes away Black's advantage. One player places three stones; the other takes"
            " either colour, or adds two stones and hands the choice back."
        ),
    ),
}
