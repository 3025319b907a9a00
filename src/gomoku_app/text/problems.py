"""Errors and warnings as sentences."""

from importlib import import_module

from gomoku_app.game import GomokuError, Point
from gomoku_app.game.problems import Problem
from gomoku_app.text.language import _
from gomoku_app.text.safety import plain

_LONGEST_FIELD = 200


def explain(error: GomokuError) -> str:
    fields = {name: _worded(field) for name, field in error.fields.items()}
    return _(sentence_for(error.problem)).format_map(fields)


def sentence_for(problem: Problem) -> str:
    """From PROBLEMS in `text.x`, for a problem defined in `x_problems` or elsewhere in package x.

    It is found on demand so that starting the game does not import every package.
    """
    _root, package, *_between, module = type(problem).__module__.split(".")
    topic = module.removesuffix("_problems") if module.endswith("_problems") else package
    sentence: str = import_module(f"gomoku_app.text.{topic}").PROBLEMS[problem]
    return sentence


def _worded(field: object) -> str:
    if isinstance(field, GomokuError):
        return explain(field)
    if isinstance(field, Point):
        return str(field).upper()
    text = str(field)
    if len(text) > _LONGEST_FIELD:
        text = f"{text[: _LONGEST_FIELD // 2]}...{text[-_LONGEST_FIELD // 2 :]}"
    return plain(text)
