"""What the analysis board's three panes share."""

from textual.containers import Vertical
from textual.message import Message

from gomoku_app.ui.board.drawing.look import Picture


class Pane(Vertical):
    """The base of the engine, tree and explorer panes, one of which stands beside the board."""

    DEFAULT_CSS = """
    Pane {
        height: 1fr;
        .columns { padding: 0; color: $quiet; text-wrap: nowrap; }
        .sentence { height: auto; }
        .rows > .option-list--option { padding: 0; }
    }
    """

    class Changed(Message):
        """The pane has other marks for the board, or another summary."""

    @property
    def summary(self) -> str:
        """One line that stands in for the pane when the window has no room for it."""
        raise NotImplementedError

    def marked(self, picture: Picture) -> Picture:
        """Return the board's picture with this pane's marks added."""
        raise NotImplementedError
