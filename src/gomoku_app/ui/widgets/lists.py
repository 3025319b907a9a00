"""Lists to choose from, by arrows, by a line's own key, or by mouse."""

from collections.abc import Iterable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.text import N_
from gomoku_app.ui.widgets.shortcuts import Shortcut, shortcuts_of


class ChoiceList(OptionList, inherit_css=False):
    """A list of one-line choices, whose highlight follows the mouse."""

    BINDINGS = [
        Binding("down,j", "cursor_down", N_("Move"), key_display="↑↓"),
        Binding("up,k", "cursor_up", show=False),
        Binding("enter,space", "select", N_("Choose")),
    ]
    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    DEFAULT_CSS = """
    ChoiceList {
        height: auto;
        max-height: 100%;
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-color: $quiet;
        scrollbar-background: $surface;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        pointer: pointer;
        & > .option-list--option { padding: 0 1; }
        & > .option-list--option-hover { background: $panel; }
        & > .option-list--option-highlighted { color: $background; background: $primary; }
    }
    """

    def show(self, lines: Iterable[Content | Option]) -> None:
        """Replace the lines, and keep the highlight where it is."""
        highlighted = self.highlighted
        self.set_options(lines)
        self.highlighted = highlighted

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Highlight the line under the mouse."""
        index = event.style.meta.get("option")
        is_one_page = not self.max_scroll_y  # Or pointing at a line could scroll it away.
        if (
            index is not None
            and self.has_focus
            and is_one_page
            and not self.options[index].disabled
        ):
            self.highlighted = index


class ActionList(ChoiceList):
    """A list of the given actions of the screen, showing those that are possible now."""

    def __init__(self, *actions: str, can_focus: bool = True) -> None:
        super().__init__()
        self._actions, self.can_focus = actions, can_focus
        self._shortcuts: list[Shortcut] = []
        self._shown: list[tuple[str, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._read_bindings)
        self._read_bindings(self.screen)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if not self.can_focus:
            self.highlighted = None
        for shortcut in self._shortcuts[event.option_index :][:1]:
            self.app.call_later(shortcut.run)

    def _read_bindings(self, _screen: object) -> None:
        """List the actions that are possible now, and hide the list if there are none."""
        if not self.is_attached:
            return
        possible = shortcuts_of(self.screen)
        self._shortcuts = [s for action in self._actions for s in possible if s.action == action]
        if (shown := [(each.keys[0], each.name) for each in self._shortcuts]) != self._shown:
            self._shown = shown
            width = max((len(key) for key, _name in shown), default=0)
            self.show(keyed(key.ljust(width), name) for key, name in shown)
        self.display = bool(shown)


def keyed(key: str, name: str) -> Content:
    """Return a list's line for a command: its key in bold, and then its name."""
    return Content.assemble((key, "bold"), "  ", name)


def in_columns(first: str, width: int, second: str) -> Content:
    """Return a list's line in two columns. The first is bold, and is fitted to `width`."""
    name = Content(first).truncate(width, ellipsis=True, pad=True)
    return Content.assemble(name.stylize("bold"), second)
