"""The base of every screen."""

from textual.screen import Screen, ScreenResultType


class TerminalScreen(Screen[ScreenResultType]):
    """A modal screen inherits from this first, and then from `ModalScreen`."""
