"""What can be wrong with a request, as data. `text` turns it into sentences."""

from enum import Enum, auto


class Problem(Enum):
    """Base of each package's list of problems."""


class GomokuError(ValueError):
    """A refusal that the user can act on. `fields` fill the problem's sentence."""

    def __init__(self, problem: Problem, /, **fields: object) -> None:
        super().__init__(problem)
        self.problem = problem
        self.fields = fields

    def __str__(self) -> str:
        details = (f"{name}={value}" for name, value in self.fields.items())
        return " ".join([self.problem.name.lower(), *details])


class GameProblem(Problem):
    BAD_SIZE = auto()
    BAD_CONNECT = auto()
    LINE_DOES_NOT_FIT = auto()
    RENJU_NEEDS_FIVE = auto()
    NOT_A_POINT = auto()
    OFF_BOARD = auto()
    OCCUPIED = auto()
    GAME_OVER = auto()
    NO_PASSING = auto()
    OVERLINE = auto()
    DOUBLE_FOUR = auto()
    DOUBLE_THREE = auto()


def cause_of(error: Exception) -> str:
    """The system's own words, without the number and the path that Python adds."""
    return getattr(error, "strerror", None) or str(error)
