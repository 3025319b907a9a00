"""The line under a board: a message, or the point that is being typed."""

from collections.abc import Callable

from textual import events
from textual.content import Content

from gomoku_app.text import _, plain
from gomoku_app.ui.widgets.line import Line

_LONGEST_ENTRY = 24


class Status(Line):
    def __init__(self, entered: Callable[[str], None]) -> None:
        super().__init__(id="status")
        self._entered = entered
        self._typed: str | None = None

    @property
    def is_typing(self) -> bool:
        return self._typed is not None

    def say(self, message: str, style: str = "") -> None:
        if not self.is_typing:
            self.show(Content.styled(message, style))

    def type(self, text: str = "") -> None:
        """Begin an entry, or add to it."""
        self._show_entry(((self._typed or "") + plain(text))[:_LONGEST_ENTRY])

    def stop_typing(self) -> None:
        if self.is_typing:
            self._typed = None
            self.show("")

    def take_key(self, event: events.Key) -> None:
        typed = self._typed or ""
        if event.key == "backspace" and typed:
            self._show_entry(typed[:-1])
        elif event.key in ("enter", "escape", "backspace"):
            self.stop_typing()
            if event.key == "enter" and typed.strip():
                self._entered(typed)
        elif event.is_printable and event.character:
            self.type(event.character)

    def _show_entry(self, typed: str) -> None:
        self._typed = typed
        advice = "  " + _("Enter places it, Esc cancels")
        entry = _("Point:"), " ", (typed, "bold"), (" ", "reverse"), (advice, "$quiet")
        self.show(Content.assemble(*entry))
