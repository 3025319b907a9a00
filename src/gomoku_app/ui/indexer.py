"""Updates the explorer's index in the background, while a screen that needs it is open."""

from contextlib import closing
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from gomoku_app.text import _
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services

_LOCK_SECONDS = 5.0
_WORTH_TELLING = 300  # Fewer games than this are indexed in a moment.


class Indexer(JobRunner):
    """Runs the indexing as a job, and posts its progress to the widget that owns it."""

    @dataclass
    class Progressed(Message, bubble=False):
        words: str

    @dataclass
    class Finished(Message, bubble=False):
        has_changed: bool

    def __init__(self, owner: Widget, services: Services) -> None:
        super().__init__(owner, services)
        self._storage = services.storage

    def update(self) -> None:
        """Start indexing the games that are waiting."""
        self.start(self._update)

    def _update(self, job: Job) -> Message:
        """Index the waiting games, on a connection of its own so that other work can go on."""
        from gomoku_app.library.indexing import backlog, update_index

        shown = -1

        def report(share: float) -> None:
            """Post the percentage done when it changes, if there are enough games to mention it."""
            nonlocal shown
            if waiting >= _WORTH_TELLING and int(share * 100) != shown:
                shown = int(share * 100)
                job.send(self.Progressed(_("Indexing games: {share}%").format(share=shown)))

        with closing(self._storage.open_library(_LOCK_SECONDS)) as library:
            waiting = backlog(library)
            update_index(library, report, job.stop)
        return self.Finished(waiting > 0)
