"""Who stood better, move by move, as a curve with its mistakes marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.ui.widgets.strokes import strokes


class Curve(NamedTuple):
    chances: Sequence[float | None] = (None,)  # The first player's, or None where not yet known.
    mistakes: Mapping[int, bool] = {}  # By move number: whether it is a grave one.
    current: int = 0
    top: str = ""  # What the top of the graph means,
    bottom: str = ""  # and the bottom.


class Graph(Widget):
    DEFAULT_CSS = """
    Graph { height: 45%; min-height: 5; max-height: 15; margin-bottom: 1; pointer: pointer; }
    """

    curve = reactive(Curve(), init=False)

    @dataclass
    class Picked(Message):
        number: int

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Picked(self._number_at(event.x)))

    def render(self) -> Content:
        width = self.size.width
        height = max(1, self.size.height - 2 - (self.size.height - 1) % 2)  # Odd, for a middle.
        cells = [[("╌" if y == height // 2 else " ", "$quiet")] * width for y in range(height)]
        numbers = [self._number_at(x) for x in range(width)]
        before = None
        for x, number in enumerate(numbers):
            # Where a move is several columns wide, its place is the first of them.
            is_place = not x or number != numbers[x - 1]
            chance = self.curve.chances[number] if is_place else self._chance_between(x, numbers)
            y = None if chance is None else round((1 - chance) * (height - 1))
            if is_place and number == self.curve.current:
                for row in cells:
                    row[x] = "┊", "$accent"
            if y is not None:
                for row_number, stroke in strokes(y if before is None else before, y).items():
                    cells[row_number][x] = stroke, "$primary"
                if is_place and number in self.curve.mistakes:
                    is_grave = self.curve.mistakes[number]
                    cells[y][x] = (
                        ("?", "bold reverse $error") if is_grave else ("?", "bold $warning")
                    )
                elif is_place and number == self.curve.current:
                    cells[y][x] = "○", "bold $accent"
            before = y
        top = Content.styled(f"▲ {self.curve.top}", "$quiet")
        bottom = Content.styled(f"▼ {self.curve.bottom}", "$quiet")
        return Content("\n").join([top, *(Content.assemble(*row) for row in cells), bottom])

    def _number_at(self, x: int) -> int:
        """Return the move in a column. Of several, that is the current one or else a mistake."""
        last, span = len(self.curve.chances) - 1, max(1, self.size.width - 1)
        end = min(last, x * last // span)
        sharing = range(min(end, max(0, (x - 1) * last // span + 1)), end + 1)
        return max(sharing, key=lambda n: (n == self.curve.current, n in self.curve.mistakes, n))

    def _chance_between(self, x: int, numbers: list[int]) -> float | None:
        """Return the chance on the straight line from this column's move to the next."""
        number, chances = numbers[x], self.curve.chances
        here, following = chances[number], chances[min(number + 1, len(chances) - 1)]
        if here is None or following is None:
            return here
        return here + (following - here) * (x - numbers.index(number)) / numbers.count(number)
