"""A screen's keys: one table that runs them, lists them on the bottom line, and fills the help."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.widget import Widget

_GAP = 2


@dataclass(frozen=True, slots=True)
class Command:
    keys: str  # Textual's names, separated by spaces.
    run: Callable[[], object]
    label: str = ""  # The key as it is shown. Without one the command is not listed.
    name: str = ""  # For the key bar.
    help: str = ""


def find(commands: Sequence[Command], event: events.Key) -> Command | None:
    # Caps Lock should not switch the keys off.
    names = {event.key, event.key.lower()}
    return next((command for command in commands if names & set(command.keys.split())), None)


def is_in_front(widget: Widget) -> bool:
    """A click can still arrive after an earlier one has closed or covered its screen."""
    return widget.is_attached and widget.screen.is_active


class KeyBar(Widget):
    """Each hint can be clicked. Where they do not all fit, the last two are kept longest."""

    def __init__(self, commands: Sequence[Command] = ()) -> None:
        super().__init__()
        self._commands = list(commands)

    def show(self, commands: Sequence[Command]) -> None:
        before, self._commands = self.render(), list(commands)
        if self.render().plain != before.plain:
            self.refresh()

    def render(self) -> Content:
        return Content(" " * _GAP).join(hint for _, hint in self._hints())

    def on_click(self, event: events.Click) -> None:
        right = self.gutter.left
        for command, hint in self._hints():
            right += hint.cell_length + _GAP
            if event.x < right - _GAP // 2 and is_in_front(self):
                command.run()
                return

    def _hints(self) -> Iterator[tuple[Command, Content]]:
        listed = [command for command in self._commands if command.name]
        hints = [Content.assemble((c.label, "bold $primary"), " ", c.name).rstrip() for c in listed]
        while len(hints) > 2 and sum(h.cell_length + _GAP for h in hints) - _GAP > self.size.width:
            del listed[-3], hints[-3]
        return zip(listed, hints, strict=True)
