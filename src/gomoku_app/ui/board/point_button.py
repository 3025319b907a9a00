"""One point of the board."""

from typing import ClassVar

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Button

from gomoku_app.game import Point


class PointButton(Button, can_focus=False, inherit_css=False):
    """A Button that knows its point, and shows whatever drawing the board hands it."""

    UNSTYLED: ClassVar = True  # Lets the app pass it over when it restyles a screen.

    def __init__(self, point: Point) -> None:
        super().__init__("", id=str(point))
        self.point = point
        self.active_effect_duration = 0  # Or a quick second click is swallowed.
        self._drawing: tuple[Strip, ...] = ()

    def show(self, drawing: tuple[Strip, ...]) -> None:
        if drawing is not self._drawing:
            self._drawing = drawing
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = self._drawing[crop.y : crop.bottom]
        if len(lines) < crop.height:  # Asked in the middle of a resize.
            return [Strip.blank(crop.width)] * crop.height
        left = crop.x + max(0, lines[0].cell_length - self.outer_size.width) if lines else 0
        return [line.crop_extend(left, left + crop.width, None) for line in lines]

    def on_click(self, event: events.Click) -> None:
        if event.button > 1:  # A Button would take any mouse button for a press.
            event.prevent_default()
