"""What can be wrong with a request, as data. `text.explain` words it."""

from enum import Enum

from gomoku_app.language import N_


class Problem(Enum):
    """Base of the lists of problems. A member's value is its sentence, marked with `N_`."""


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
    BAD_SIZE = N_("A board is from 3x3 to 22x22, not {size}.")
    BAD_CONNECT = N_("A line is from 3 to 6 stones long, not {connect}.")
    LINE_DOES_NOT_FIT = N_("{connect} in a row does not fit on a {size} board.")
    RENJU_NEEDS_FIVE = N_("Renju's fouls are defined for five in a row, not for {connect}.")
    NOT_A_POINT = N_('"{text}" is not a point. Type a letter and a number: {example}.')
    OFF_BOARD = N_("{point} is off the board, which runs from A1 to {last}.")
    OCCUPIED = N_("{point} is already taken.")
    GAME_OVER = N_("The game is over.")
    NO_PASSING = N_("Only Renju allows a pass.")
    OVERLINE = N_("{point} is forbidden to Black: an overline (six or more).")
    DOUBLE_FOUR = N_("{point} is forbidden to Black: a double four.")
    DOUBLE_THREE = N_("{point} is forbidden to Black: a double three.")


def cause_of(error: Exception) -> str:
    """The system's own words, without the number and the path that Python adds."""
    return getattr(error, "strerror", None) or str(error)
