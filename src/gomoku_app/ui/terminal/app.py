"""How the app behaves in a terminal: its colours and characters, Ctrl+Z, and crashes."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, ClassVar
from weakref import WeakKeyDictionary, WeakMethod

from textual.app import App
from textual.binding import Binding, BindingType
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.filter import LineFilter

from gomoku_app.config.preferences import overrides
from gomoku_app.config.settings import Characters, Graphics, Settings
from gomoku_app.language import N_
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.filters import NoBoldBlack, NoColour, Respell
from gomoku_app.ui.terminal.glyphs import as_ascii, without_ambiguous_width
from gomoku_app.ui.terminal.graphics import GraphicsApp
from gomoku_app.ui.theme import skin_for


class _Stylesheet(Stylesheet):
    """A style sheet that passes over the points of a board, which are many and have no styles."""

    def apply(self, node: DOMNode, **how: Any) -> None:
        if not getattr(node, "UNSTYLED", False):
            super().apply(node, **how)


class TerminalApp(GraphicsApp):
    """An app that suits its colours and characters to the terminal, and logs its crashes."""

    TITLE = "gomoku"
    ALLOW_SELECT = False  # A drag across the board would select it and redraw it all.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding(
            "ctrl+l",
            "repaint",
            N_("Redraw"),
            False,
            priority=True,
            tooltip=N_("Draw the screen again"),
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.stylesheet = _Stylesheet()
        self.palette_followers: WeakKeyDictionary[DOMNode, WeakMethod[Callable[[Palette], None]]]
        self.palette_followers = WeakKeyDictionary()
        self.animation_level = "none"
        self.parting_words: list[str] = []  # Printed once the terminal is restored.
        self.has_lost_work = False

    def apply_theme(self, settings: Settings) -> None:
        """Switch to the language, theme and characters that the settings ask for."""
        overrides.choose_language(settings)
        characters = overrides.characters(settings)
        colours = None if self.no_color else self.console.color_system
        theme, palette = skin_for(settings, characters, colours)
        is_plain = colours is None or characters is Characters.ASCII
        graphics = overrides.graphics or settings.graphics
        self.draw_with(palette, Graphics.CHARACTERS if is_plain else graphics)
        respell = {Characters.ASCII: as_ascii, Characters.WIDE: without_ambiguous_width}
        self._own_filters = [
            *([NoColour()] if self.no_color else []),
            *([NoBoldBlack()] if colours == "standard" else []),
            *([Respell(respell[characters])] if characters in respell else []),
        ]
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
            for widget in self.screen.query("*"):
                widget.refresh()
        else:  # Assigning the theme would have every style sheet read twice at start-up.
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def watch_palette(self, palette: Palette) -> None:
        for node, follower in list(self.palette_followers.items()):
            if node.is_running and (method := follower()):
                node.call_next(method, palette)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*([] if self.no_color else super().get_line_filters()), *self._own_filters]

    def action_suspend_process(self) -> None:
        # With no shell to return to, as under `ssh -t host gomoku`, nothing could wake it again.
        if sys.platform != "win32" and os.getpgrp() != os.getsid(0):
            super().action_suspend_process()

    def crash_report(self, error: BaseException) -> str:
        from gomoku_app.ui.terminal.crash import write_log

        return write_log(error)


def palette_of(node: DOMNode) -> Palette:
    """Return the palette of the app that a widget belongs to."""
    assert isinstance(node.app, TerminalApp)
    return node.app.palette


def follow_palette(node: DOMNode, method: Callable[[Palette], None]) -> None:
    """Call one of the node's methods with each new palette.

    Textual's own `watch` would keep the node, and so its whole screen, alive after it closes.
    """
    assert isinstance(node.app, TerminalApp)
    node.app.palette_followers[node] = WeakMethod(method)
