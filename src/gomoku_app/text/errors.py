"""Turns errors and warnings into sentences."""

from gomoku_app.game import GomokuError, Point
from gomoku_app.language import _
from gomoku_app.text.safety import plain

_LONGEST_FIELD = 200


def explain(error: GomokuError) -> str:
    """Return an error's translated sentence, with its fields filled in."""
    fields = {name: _worded(field) for name, field in error.fields.items()}
    return _(error.problem.value).format_map(fields)


def _worded(field: object) -> str:
    """Return an error's field as safe text, shortened in the middle if it is long."""
    if isinstance(field, GomokuError):
        return explain(field)
    if isinstance(field, Point):
        return str(field).upper()
    text = str(field)
    if len(text) > _LONGEST_FIELD:
        text = f"{text[: _LONGEST_FIELD // 2]}...{text[-_LONGEST_FIELD // 2 :]}"
    return plain(text)
