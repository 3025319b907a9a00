"""The bottom line: the keys that can be used now. Each can be clicked."""

from textual import events
from textual.content import Content
from textual.geometry import Offset
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.ui.widgets.shortcuts import Shortcut, shortcuts_of

_GAP = 2
_ON_THE_RIGHT = ("app.help", "back")  # These stay, and the help lists what finds no room.


class KeyBar(Widget):
    """The screen's main keys. Textual's `Footer` takes ten times as long to change."""

    DEFAULT_CSS = """
    KeyBar {
        dock: bottom;
        height: 1;
        padding: 0 1;
        background: $surface;
        text-wrap: nowrap;
        pointer: pointer;
    }
    """

    hints: reactive[list[tuple[str, str]]] = reactive(list, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._shortcuts: list[Shortcut] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._read_bindings)
        self._read_bindings(self.screen)

    def render(self) -> Content:
        lines = [Content()] * self.size.height
        for (x, y), _shortcut, hint in self._places():
            lines[y] = lines[y].pad_right(x - lines[y].cell_length) + hint
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        """Run the command whose key or name was clicked."""
        for (x, y), shortcut, hint in self._places():
            if y == event.y and -1 <= event.x - self.gutter.left - x <= hint.cell_length:
                self.app.call_later(shortcut.run)
                return

    def _read_bindings(self, _screen: object) -> None:
        if self.is_attached:
            self._shortcuts = [each for each in shortcuts_of(self.screen) if each.binding.show]
            self.hints = [(each.keys[0], each.name) for each in self._shortcuts]

    def _places(self) -> list[tuple[Offset, Shortcut, Content]]:
        """Return where each key is shown.

        They fill the lines in turn, and the rest are left out.
        """
        hints = [
            (shortcut, Content.assemble((key, "bold $primary"), " ", name))
            for shortcut, (key, name) in zip(self._shortcuts, self.hints, strict=True)
        ]
        ends, right = [self.size.width + _GAP] * self.size.height, []
        for shortcut, hint in reversed(hints):
            if shortcut.action in _ON_THE_RIGHT and ends:
                ends[-1] -= hint.cell_length + _GAP
                right.append((Offset(ends[-1], len(ends) - 1), shortcut, hint))
        starts, left = [0] * len(ends), []
        for shortcut, hint in hints:
            width = hint.cell_length + _GAP
            lines = [y for y, end in enumerate(ends) if starts[y] + width <= end]
            if shortcut.action not in _ON_THE_RIGHT and lines:
                left.append((Offset(starts[lines[0]], lines[0]), shortcut, hint))
                starts[lines[0]] += width
        return left + right[::-1]
