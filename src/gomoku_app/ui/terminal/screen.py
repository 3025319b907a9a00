"""The base of every screen: it draws only the widgets that a change touches."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from rich.console import Console
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen, ScreenResultType
from textual.strip import Strip
from textual.widget import Widget

Run = tuple[int, int, Widget]  # From one x up to another, and the widget that is on top there.


class TerminalScreen(Screen[ScreenResultType]):
    """A modal screen inherits from this first, and then from `ModalScreen`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._compositor = _Compositor()


class _Update(ChopsUpdate):
    def __init__(self, strips: list[tuple[int, int, Strip]]) -> None:
        self._strips = strips

    def render_segments(self, console: Console) -> str:
        output, cursor = [], None
        for y, x, strip in self._strips:
            output += ["" if cursor == (y, x) else f"\x1b[{y + 1};{x + 1}H", strip.render(console)]
            cursor = (y, x + strip.cell_length)
        return "".join(output)


class _Compositor(Compositor):
    """Textual's own renders every point of the board when any one of them changes.

    It also cuts a toast at the edge of each point below it, which wipes out Chinese characters.
    """

    _runs_are_for: object = None

    def render_partial_update(self) -> ChopsUpdate | None:
        dirty = (region.intersection(self.size.region) for region in self._dirty_regions)
        spans = list(self._regions_to_spans(filter(None, dirty)))
        self._dirty_regions.clear()
        return _Update(self._render_spans(spans)) if spans else None

    def _render_chops(self, crop: Region, is_rendered_line: object) -> list[dict[int, Strip]]:
        """What is left for this is the whole screen."""
        lines: list[dict[int, Strip]] = [{} for _ in self.size.line_range]
        for y, x, strip in self._render_spans((y, 0, crop.right) for y in self.size.line_range):
            lines[y][x] = strip
        return lines

    def _render_spans(self, spans: Iterable[tuple[int, int, int]]) -> list[tuple[int, int, Strip]]:
        wanted: dict[Widget, list[tuple[int, range, range]]] = defaultdict(list)
        runs = self._runs()
        for y, left, right in spans:
            for start, end, widget in runs[y]:
                if start < right and left < end:
                    part = range(max(start, left), min(end, right))
                    wanted[widget].append((y, part, range(start, end)))
        strips = []
        for widget, parts in wanted.items():
            (x, top, width, _), first, last = self.visible_widgets[widget][0], parts[0], parts[-1]
            lines = widget.render_lines(Region(0, first[0] - top, width, last[0] + 1 - first[0]))
            for y, part, run in parts:
                line = lines[y - first[0]] if y - first[0] < len(lines) else Strip([])
                if part != run and _cuts_a_character(line, part.start - x, part.stop - x):
                    part = run
                strips.append((y, part.start, line.crop(part.start - x, part.stop - x)))
        return sorted(strips, key=lambda placed: placed[:2])

    def _runs(self) -> list[list[Run]]:
        """For each line of the screen."""
        if self._runs_are_for is not self.visible_widgets:
            on_top: list[list[Widget | None]] = [
                [None] * self.size.width for _ in self.size.line_range
            ]
            for widget, (region, clip) in reversed(self.visible_widgets.items()):
                x, y, width, height = region.intersection(clip).intersection(self.size.region)
                for line in on_top[y : y + height]:
                    line[x : x + width] = [widget] * width
            self._known_runs = [_runs_in(line) for line in on_top]
            self._runs_are_for = self.visible_widgets
        return self._known_runs


def _runs_in(line: list[Widget | None]) -> list[Run]:
    runs, x = [], 0
    for widget, cells in groupby(line):
        start, x = x, x + len(list(cells))
        if widget is not None:
            runs.append((start, x, widget))
    return runs


def _cuts_a_character(line: Strip, left: int, right: int) -> bool:
    """Half of a wide character comes out as a space."""
    text = line.text
    if len(text) == line.cell_length:
        return False
    return text != "".join(
        line.crop(*ends).text for ends in ((0, left), (left, right), (right, None))
    )
