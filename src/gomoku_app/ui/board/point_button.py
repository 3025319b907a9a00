"""One point of the board."""

from collections.abc import Callable
from typing import ClassVar, Self

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Button

from gomoku_app.game import Point


class PointButton(Button, can_focus=False, inherit_css=False):
    """A Button that knows its point, and shows the board's drawing of it."""

    UNSTYLED: ClassVar = True  # The style sheet passes it over.

    class Pressed(Button.Pressed):
        def __init__(self, button: "PointButton", chain: int = 1) -> None:
            super().__init__(button)
            self.point, self.chain = button.point, chain

    def __init__(self, point: Point, drawing: Callable[[Point], list[Strip]]) -> None:
        super().__init__("", id=str(point))
        self.point, self._drawing = point, drawing
        self.disable_messages(events.Resize, events.Show, events.Hide)  # A board has hundreds.

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = self._drawing(self.point)[crop.y : crop.bottom]
        lines += [Strip([])] * (crop.height - len(lines))  # Asked in the middle of a resize.
        return [line.crop_extend(crop.x, crop.right, None) for line in lines]

    def on_click(self, event: events.Click) -> None:
        """Post `Pressed` for the left button only, with the count of clicks, which Button drops."""
        event.prevent_default().stop()
        if event.button <= 1:
            self.post_message(self.Pressed(self, event.chain))

    def press(self) -> Self:
        self.post_message(self.Pressed(self))
        return self
