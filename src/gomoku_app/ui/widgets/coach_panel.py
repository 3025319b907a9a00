"""The side panel of a puzzle or a lesson: a title, some prose, and buttons for what comes next."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from gomoku_app.ui.widgets.key_bar import Command, is_in_front
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.prose import Prose


class NextStep(Widget):
    """One command as a button. It never takes the focus from the board."""

    DEFAULT_CSS = """
    NextStep { height: 1; margin-bottom: 1; pointer: pointer; text-wrap: nowrap; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._command: Command | None = None

    def show(self, command: Command | None) -> None:
        self._command = command
        self.refresh()

    def render(self) -> Content:
        if not self._command:
            return Content()
        face = Content.assemble(" ", (self._command.label, "bold"), "  ", self._command.name)
        return face.truncate(self.size.width, pad=True).stylize("$background on $primary")

    def on_click(self, event: events.Click) -> None:
        if self._command and is_in_front(self):
            self._command.run()


class CoachPanel(Vertical):
    DEFAULT_CSS = """
    CoachPanel Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    CoachPanel Prose { margin-top: 1; }
    """

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._title, self._prose, self._next = Line(), Prose(), NextStep()

    def compose(self) -> ComposeResult:
        yield from (self._title, self._prose, self._next)

    def show(
        self, title: Content, paragraphs: Sequence[Content | str], step: Command | None
    ) -> None:
        self._title.show(title)
        self._prose.show(*paragraphs)
        self._next.show(step)
