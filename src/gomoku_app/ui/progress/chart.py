"""The rating, game by game, from the game that placed it."""

from collections.abc import Sequence
from itertools import dropwhile
from math import ceil, floor

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.coach.rating import History
from gomoku_app.text import plain
from gomoku_app.ui.widgets.strokes import strokes

_AXIS = 6  # Columns.
_ROUND = 50


class RatingChart(Widget):
    DEFAULT_CSS = "RatingChart { height: 1fr; max-height: 20; margin: 1 0; text-wrap: nowrap; }"

    history = reactive(History(), init=False)

    def render(self) -> Content:
        games = zip(self.history.results, self.history.ratings, strict=True)
        placed = list(dropwhile(lambda game: not game[1].is_placed, games))
        values = [rating.value for _result, rating in placed]
        width, height = self.size.width - _AXIS, self.size.height - 1
        if len(values) < 2 or width < 2 or height < 2:
            return Content()
        low = _ROUND * floor(min(values) / _ROUND)
        high = max(_ROUND * ceil(max(values) / _ROUND), low + _ROUND)
        rows = [
            round((high - value) / (high - low) * (height - 1)) for value in _spread(values, width)
        ]
        cells = [[" "] * width for _row in range(height)]
        for x, y in enumerate(rows):
            for row, stroke in strokes(rows[max(x - 1, 0)], y).items():
                cells[row][x] = stroke
        cells[rows[-1]][-1] = "●"
        labels = {0: f"{high:4} ┤", height - 1: f"{low:4} ┤"}
        lines = [
            Content.assemble(
                (labels.get(y, "│".rjust(_AXIS)), "$quiet"), ("".join(row), "$primary")
            )
            for y, row in enumerate(cells)
        ]
        first, last = (plain(placed[end][0].date) for end in (0, -1))
        dates = " " * _AXIS + first + (last.rjust(width - len(first)) if last != first else "")
        return Content("\n").join([*lines, Content.styled(dates, "$quiet")])


def _spread(values: Sequence[float], count: int) -> list[float]:
    """Return `count` values, evenly spaced along the lines that join those given."""
    places = (index * (len(values) - 1) / (count - 1) for index in range(count))
    return [values[floor(p)] + (values[ceil(p)] - values[floor(p)]) * (p % 1) for p in places]
