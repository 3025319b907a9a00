"""What the analysis board's three panes share."""

from textual.containers import Vertical
from textual.message import Message

from gomoku_app.ui.board.drawing.look import Picture


class Pane(Vertical):
    DEFAULT_CSS = """
    Pane {
        height: 1fr;
        .columns { padding: 0; color: $quiet; text-wrap: nowrap; }
        .sentence { height: auto; }
        .rows > .option-list--option { padding: 0; }
    }
    """

    class Changed(Message):
        """It marks the board differently, or has another summary."""

    @property
    def summary(self) -> str:
        """For a window with no room for the panel."""
        raise NotImplementedError

    def marked(self, picture: Picture) -> Picture:
        raise NotImplementedError
