"""The dialog that shows an import's progress, and then its summary."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import ProgressBar

from gomoku_app.library.importing import ImportReport
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _, explain
from gomoku_app.text.library import import_summary
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, paragraphs

Import = Callable[[Library, Job, Callable[[float], None]], ImportReport]

_LOCK_SECONDS = 5.0
_MOST_WARNINGS = 100


@dataclass
class Progressed(Message):
    share: float


@dataclass
class Finished(Message):
    report: ImportReport


class ImportScreen(Dialog[bool]):
    """Runs an import in the background. Escape asks before it stops the import."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("enter,space", "finish", N_("OK"))]
    DEFAULT_CSS = """
    ImportScreen {
        #box { width: 70; }
        VerticalScroll { height: auto; max-height: 60vh; scrollbar-size-vertical: 1; }
        Caption { height: auto; }
        ProgressBar { width: 1fr; margin-top: 1; }
        Bar { width: 1fr; }
    }
    """

    def __init__(self, services: Services, work: Import) -> None:
        super().__init__(_("Import"))
        self._services, self._work = services, work
        self._jobs, self._is_finished = JobRunner(self, services), False
        self._words, self._bar = Caption(_("Importing games...")), ProgressBar(1, show_eta=False)

    def compose_box(self) -> ComposeResult:
        yield from (VerticalScroll(self._words), self._bar)

    def on_mount(self) -> None:
        self._jobs.start(self._run)

    def on_unmount(self) -> None:
        """Tell the player if the dialog is closing before its import has finished."""
        if not self._is_finished:
            words = _("The import was stopped. Import again to add the games that are missing.")
            self.app.notify(words)
            self._services.parting_words.append(words)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "finish" or self._is_finished

    def on_progressed(self, event: Progressed) -> None:
        self._bar.progress = event.share

    def on_finished(self, event: Finished) -> None:
        """Show the import's summary and its first warnings."""
        report = event.report
        warnings = "\n".join(map(explain, report.warnings[:_MOST_WARNINGS]))
        more = len(report.warnings) - _MOST_WARNINGS
        rest = _("More warnings: {count}. gomoku import lists them.").format(count=more)
        self._finish(paragraphs(import_summary(report), warnings, rest if more > 0 else ""))

    def on_job_failed(self, event: Job.Failed) -> None:
        self._finish(paragraphs(explain(event.error)))

    def action_finish(self) -> None:
        self.close(True)

    def action_back(self) -> None:
        """Close the dialog if the import is over, and otherwise ask whether to stop it."""
        if self._is_finished:
            self.close(True)
            return
        question = _("Stop importing? The games that have come in so far will stay.")
        dialog = ConfirmScreen(question, _("Stop"), _("Go on"))
        self.confirm(dialog, self._jobs.hurry)

    def _finish(self, words: Content) -> None:
        """Replace the progress bar with these words, and let Enter close the dialog."""
        self._is_finished, self._words.text, self._bar.display = True, words, False
        self.refresh_bindings()

    def _run(self, job: Job) -> Message:
        """Run the import, on a connection of its own so that other work can go on."""
        shown = 0.0

        def report(share: float) -> None:
            """Move the progress bar, at most once for each percent."""
            nonlocal shown
            if share >= shown + 0.01:
                shown = share
                job.send(Progressed(share))

        with closing(self._services.storage.open_library(_LOCK_SECONDS)) as library:
            return Finished(self._work(library, job, report))
