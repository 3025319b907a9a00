"""Who stood better, move by move. Black's lead grows upward and White's downward."""

from collections.abc import Callable, Mapping, Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.ui.palette import Palette

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_GROUND = "#808080"  # Black and white both stand out on it, in any theme.


class Graph(Widget):
    """Needs an even height. A click picks a move."""

    DEFAULT_CSS = "Graph { pointer: pointer; }"

    def __init__(self, palette: Palette, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._palette, self._picked = palette, picked
        self._chances: Sequence[float | None] = [None]
        self._marks: Mapping[int, str] = {}
        self._current = 0

    def show(self, chances: Sequence[float | None], marks: Mapping[int, str], current: int) -> None:
        """`chances` are Black's, and None where they are not known yet."""
        if (chances, marks, current) != (self._chances, self._marks, self._current):
            self._chances, self._marks, self._current = chances, marks, current
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        self._picked(self._number_at(event.x))

    def render_line(self, y: int) -> Strip:
        return Strip(Segment.simplify(self._cell(x, y) for x in range(self.size.width)))

    def _number_at(self, x: int) -> int:
        """Where several moves share a column, the current one or else a mistake stands for all."""
        count, width = len(self._chances), max(1, self.size.width)
        first = min(x * count // width, count - 1)
        sharing = range(first, max(first + 1, (x + 1) * count // width))
        return max(sharing, key=lambda number: (number == self._current, number in self._marks))

    def _cell(self, x: int, y: int) -> Segment:
        palette, number, half = self._palette, self._number_at(x), self.size.height // 2
        if (chance := self._chances[number]) is None:
            return Segment("·" if y == half else " ", self._style(number, palette.white))
        is_top = y < half
        rows_out = half - 1 - y if is_top else y - half
        if is_top == (chance < 0.5) and (sign := self._sign(x, number, rows_out == half - 1)):
            return Segment(sign, self._style(number, palette.white) + Style(bold=True))
        lead = (2 * chance - 1) * (1 if is_top else -1)
        eighths = max(0, min(8, round(lead * half * 8) - 8 * rows_out))
        style = self._style(number, palette.black if is_top else palette.white)
        if palette.lettered:
            blank = "_" if is_top and not rows_out else " "
            return Segment(("X" if is_top else "O") if eighths >= 4 else blank, style)
        if is_top or eighths in (0, 8):
            return Segment(_EIGHTHS[eighths], style)
        # No block hangs from the top of a cell, so the rest of the cell is drawn in reverse.
        return Segment(_EIGHTHS[8 - eighths], style + Style(reverse=True))

    def _style(self, number: int, colour: str) -> Style:
        palette, is_current = self._palette, number == self._current
        if palette.colourless:
            return Style(reverse=is_current or None)
        return Style(color=colour, bgcolor=palette.cursor if is_current else _GROUND)

    def _sign(self, x: int, number: int, is_outermost: bool) -> str:
        """For the half of a column that has no bar."""
        start = x
        while start and self._number_at(start - 1) == number:
            start -= 1
        if is_outermost and number in self._marks:
            return self._marks[number][x - start : x - start + 1]
        return "│" if number == self._current and x == start else ""
