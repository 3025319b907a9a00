"""A one-line button with the key that presses it."""

from textual.content import Content
from textual.widgets import Button

from gomoku_app.ui.widgets.key_bar import Command, is_in_front


class Action(Button, inherit_css=False):
    def __init__(self, command: Command, id: str | None = None) -> None:
        super().__init__(Content.assemble((command.label, "bold"), "  ", command.name), id=id)
        self.command = command
        self.active_effect_duration = 0

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if is_in_front(self):
            self.command.run()

    def on_mouse_move(self) -> None:
        """Not on entering: that also happens when a line scrolls under a mouse at rest."""
        self.focus()

    def key_space(self) -> None:
        self.press()
