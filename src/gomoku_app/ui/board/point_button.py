"""One point of the board."""

from typing import ClassVar, Self

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Button

from gomoku_app.game import Point


class PointButton(Button, can_focus=False, inherit_css=False):
    """A Button that knows its point, and shows whatever drawing the board hands it."""

    UNSTYLED: ClassVar = True  # Lets the app pass it over when it restyles a screen.

    class Pressed(Button.Pressed):
        def __init__(self, button: "PointButton", chain: int = 1) -> None:
            super().__init__(button)
            self.point, self.chain = button.point, chain

    def __init__(self, point: Point) -> None:
        super().__init__("", id=str(point))
        self.point = point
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
        """A Button would take any mouse button for a press, and forget the count of clicks."""
        event.prevent_default().stop()
        if event.button <= 1:
            self.post_message(self.Pressed(self, event.chain))

    def press(self) -> Self:
        self.post_message(self.Pressed(self))
        return self
