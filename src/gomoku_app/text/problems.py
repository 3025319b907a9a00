"""Errors and warnings as sentences."""

from importlib import import_module

from gomoku_app.game import GomokuError, Point
from gomoku_app.text.language import _
from gomoku_app.text.safety import plain

_LONGEST_FIELD = 200


def explain(error: GomokuError) -> str:
    """The sentence from PROBLEMS in the module here that is named after the problem's package.

    It is found on demand so that starting the game does not import every package.
    """
    package = type(error.problem).__module__.split(".")[1]
    sentence: str = import_module(f"gomoku_app.text.{package}").PROBLEMS[error.problem]
    return _(sentence).format_map({name: _worded(field) for name, field in error.fields.items()})


def _worded(field: object) -> str:
    if isinstance(field, GomokuError):
        return explain(field)
    if isinstance(field, Point):
        return str(field).upper()
    text = str(field)
    if len(text) > _LONGEST_FIELD:
        text = f"{text[: _LONGEST_FIELD // 2]}...{text[-_LONGEST_FIELD // 2 :]}"
    return plain(text)
