"""The commands of a screen, read from its bindings for the key bar, the help and the palette."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.keys import format_key
from textual.screen import Screen

from gomoku_app.text import _

_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_LAST = {"command_palette": 1, "app.help": 2, "back": 3, "repaint": 4, "quit": 5}
_NAMED_KEYS = ("enter", "space", "tab", "home", "end", "f1")


class Shortcut(NamedTuple):
    """A command that can be run now, with all its keys."""

    binding: Binding
    keys: list[str]  # As they are shown, the main one first.
    run: Callable[[], Awaitable[object]]

    @property
    def action(self) -> str:
        return self.binding.action.partition("(")[0]

    @property
    def name(self) -> str:
        return _(self.binding.description)

    @property
    def meaning(self) -> str:
        return _(self.binding.tooltip)


def shortcuts_of(screen: Screen[Any]) -> list[Shortcut]:
    """Return a shortcut for each action that is possible now, the screen's own first."""
    found: dict[object, Shortcut] = {}
    for node, binding, is_enabled, _tooltip in screen.active_bindings.values():
        if is_enabled:
            run = partial(screen.app.run_action, binding.action, node)
            identity = node, binding.action, binding.description
            keys = found.setdefault(identity, Shortcut(binding, [], run)).keys
            if (key := binding.key_display or key_name(binding.key)) not in keys:
                keys.append(key)
    return sorted(found.values(), key=lambda each: _LAST.get(each.action, 0))


def key_name(key: str) -> str:
    """Return a key's name as players know it, such as Ctrl+P for Textual's ctrl+p."""
    if "+" in key or key in _NAMED_KEYS:
        return key.title()
    return _KEY_NAMES.get(key) or format_key(key)
