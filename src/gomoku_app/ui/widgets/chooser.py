"""A row that holds one of a few values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from gomoku_app.ui.widgets.key_bar import Command, find, is_in_front

_TITLE_WIDTH = 12


class Option(NamedTuple):
    value: object
    name: str
    note: str = ""
    listed_only: bool = False  # Left and right pass over it.


class Chooser(Widget, can_focus=True):
    """Left and right step through the values; Enter or a click lists them all."""

    @dataclass
    class Chosen(Message):
        """The owner decides, and answers with `offer`."""

        chooser: "Chooser"
        value: object
        direction: int = 0  # Of the step that reached it, or 0 if it was picked from the list.

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id)
        self.title = title
        self.options: Sequence[Option] = [Option(None, "")]
        self.index = 0

    @property
    def option(self) -> Option:
        return self.options[self.index]

    def offer(self, options: Sequence[Option], value: object) -> None:
        self.options = options
        self.index = [option.value for option in options].index(value)
        self.refresh()

    def render(self) -> Content:
        room = max(1, self.size.width - _TITLE_WIDTH - 4)
        title = Content(self.title).truncate(_TITLE_WIDTH, pad=True)
        name = Content(self.option.name).truncate(room, ellipsis=True)
        name = name.pad_left((room - name.cell_length) // 2).truncate(room, pad=True)
        return Content.assemble(title, "‹ ", name.stylize("bold"), " ›")

    def _step(self, by: int) -> None:
        count = len(self.options)
        onward = (self.options[(self.index + by * steps) % count] for steps in range(1, count + 1))
        self.post_message(self.Chosen(self, next(o for o in onward if not o.listed_only).value, by))

    def _list(self) -> None:
        from gomoku_app.ui.screens.picker import PickerScreen

        def picked(option: Option | None) -> None:
            if option:
                self.post_message(self.Chosen(self, option.value))

        self.app.push_screen(PickerScreen(self.title, self.options, self.index), picked)

    def on_key(self, event: events.Key) -> None:
        commands = [
            Command("left h", lambda: self._step(-1)),
            Command("right l", lambda: self._step(1)),
            Command("enter space", self._list),
        ]
        if is_in_front(self) and (command := find(commands, event)):
            event.stop()
            command.run()

    def on_mouse_move(self) -> None:
        self.focus()

    def on_click(self, event: events.Click) -> None:
        x = event.x - self.gutter.left
        if not is_in_front(self):
            return
        if abs(x - _TITLE_WIDTH) <= 1:
            self._step(-1)
        elif x >= self.size.width - 2:
            self._step(1)
        else:
            self._list()
