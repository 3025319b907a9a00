"""Rendering parts of a screen by asking only the widgets that are visible there."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

Span = tuple[int, int, int]  # A line of the screen, a first column, and the column after the last.
PlacedStrip = tuple[int, int, Strip]  # A line, a column, and what is drawn from there.
_Run = tuple[range, Widget]  # Some columns of a line, and the widget that is on top there.


class SpanRenderer:
    """Renders spans of a screen whose layout does not change."""

    def __init__(self, widgets: Mapping[Widget, tuple[Region, Region]], size: Size) -> None:
        """`widgets` gives each widget's region and the region that clips it, the topmost first."""
        self.widgets = widgets
        on_top: list[list[Widget | None]] = [[None] * size.width for _ in size.line_range]
        for widget, (region, clip) in reversed(list(widgets.items())):
            x, y, width, height = region.intersection(clip).intersection(size.region)
            for line in on_top[y : y + height]:
                line[x : x + width] = [widget] * width
        self._runs = [_runs_in(line) for line in on_top]

    def render(self, spans: Iterable[Span]) -> list[PlacedStrip]:
        """Return the strips that fill the spans, in reading order."""
        wanted: dict[Widget, list[tuple[int, range, range]]] = defaultdict(list)
        for y, left, right in spans:
            for run, widget in self._runs[y]:
                if run.start < right and left < run.stop:
                    part = range(max(run.start, left), min(run.stop, right))
                    wanted[widget].append((y, part, run))
        strips = []
        for widget, parts in wanted.items():
            x, top, width, _ = self.widgets[widget][0]
            lines = _lines_of(widget, width, {y - top for y, _part, _run in parts})
            for y, part, run in parts:
                line = lines.get(y - top) or Strip([])
                if part != run and _cuts_a_character(line, part.start - x, part.stop - x):
                    part = run
                strips.append((y, part.start, line.crop(part.start - x, part.stop - x)))
        return sorted(strips, key=lambda placed: placed[:2])


def _lines_of(widget: Widget, width: int, wanted: set[int]) -> dict[int, Strip]:
    """Render some lines of a widget, with one call for each block of neighbouring lines."""
    lines: dict[int, Strip] = {}
    for first in (y for y in wanted if y - 1 not in wanted):
        height = next(count for count in range(1, len(wanted) + 1) if first + count not in wanted)
        lines.update(enumerate(widget.render_lines(Region(0, first, width, height)), first))
    return lines


def _runs_in(line: list[Widget | None]) -> list[_Run]:
    """Group a line's cells into runs that show the same widget."""
    runs, x = [], 0
    for widget, cells in groupby(line):
        start, x = x, x + len(list(cells))
        if widget is not None:
            runs.append((range(start, x), widget))
    return runs


def _cuts_a_character(line: Strip, left: int, right: int) -> bool:
    """Return whether cropping the line at these columns would split a double-width character."""
    text = line.text
    if len(text) == line.cell_length:
        return False
    return text != "".join(
        line.crop(*ends).text for ends in ((0, left), (left, right), (right, None))
    )
