"""Errors that the user can act on, as data. `text.explain` puts them into words."""

import errno
import sys
from enum import Enum

_CLOSED_PIPE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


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


def cause_of(error: Exception) -> str:
    """Return the system's words for an error, without the number and path that Python adds."""
    return getattr(error, "strerror", None) or str(error)


def is_closed_pipe(error: OSError) -> bool:
    """Tell whether a write failed because nobody reads any more.

    Windows raises no BrokenPipeError for that.
    """
    return error.errno in (errno.EPIPE, _CLOSED_PIPE)
