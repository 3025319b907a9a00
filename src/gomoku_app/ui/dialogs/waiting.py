"""A dialog that runs slow work in the background, and then shows what came of it."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message

from gomoku_app.text import N_, _, explain
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption


@dataclass
class News(Message):
    """What the work has to say so far, or at its end."""

    words: str
    is_last: bool = False


class WaitingScreen(Dialog[bool]):
    """Runs `work`, which may send `News` and returns its last words. Esc asks it to stop.

    It closes with whether the work ended without an error.
    """

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("enter,space", "finish", N_("OK"))]
    DEFAULT_CSS = """
    WaitingScreen {
        #box { width: 70; }
        VerticalScroll { height: auto; max-height: 60vh; scrollbar-size-vertical: 1; }
        Caption { height: auto; }
    }
    """

    def __init__(self, services: Services, title: str, work: Callable[[Job], str]) -> None:
        super().__init__(title)
        self._work, self._jobs = work, JobRunner(self, services)
        self._words = Caption(_("Working..."))
        self._has_succeeded: bool | None = None

    def compose_box(self) -> ComposeResult:
        yield VerticalScroll(self._words)

    def on_mount(self) -> None:
        self._jobs.start(lambda job: News(self._work(job), is_last=True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "finish" or self._has_succeeded is not None

    def on_news(self, news: News) -> None:
        self._words.text, self._has_succeeded = news.words, news.is_last or None
        self.refresh_bindings()

    def on_job_failed(self, event: Job.Failed) -> None:
        self._words.text, self._has_succeeded = explain(event.error), False
        self.refresh_bindings()

    def action_finish(self) -> None:
        self.close(self._has_succeeded)

    def action_back(self) -> None:
        """Ask the work to stop, or close the dialog if it has ended."""
        if self._has_succeeded is None:
            self._jobs.hurry()
        else:
            self.action_finish()
