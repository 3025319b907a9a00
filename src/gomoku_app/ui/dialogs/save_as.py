"""Asks for a file's name, and writes the file in the background."""

import os
from collections.abc import Callable, Iterable, Sequence

from gomoku_app.game import GomokuError
from gomoku_app.records.formats import FormatProblem
from gomoku_app.text import _, explain, plain
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.dialogs.waiting import WaitingScreen
from gomoku_app.ui.jobs import Job
from gomoku_app.ui.screen import FullScreen


def save_as(
    screen: FullScreen,
    question: str,
    name: str,
    suffixes: Sequence[str],
    write: Callable[[str, bool], Iterable[GomokuError]],
) -> None:
    """Ask for a name with one of the `suffixes`, beginning with `name`, and ask before replacing.

    `write` is given the path and whether to replace a file there, and returns its warnings.
    """
    files = screen.services.files
    assert files

    def check(text: str) -> None:
        if files.typed_path(text).suffix.lower() not in suffixes:
            raise GomokuError(FormatProblem.UNKNOWN_EXTENSION, suffixes=", ".join(suffixes))

    def start(path: str, force: bool) -> None:
        def work(_job: Job) -> str:
            warnings = map(explain, write(path, force))
            return "\n".join([_("Saved as {path}").format(path=plain(path)), *warnings])

        screen.ask(WaitingScreen(screen.services, _("Export"), work), lambda _done: None)

    def named(text: str) -> None:
        if os.path.lexists(path := str(files.typed_path(text))):
            question = _("{path} exists. Replace it?").format(path=plain(path))
            dialog = ConfirmScreen(question, _("Replace"), _("Cancel"))
            screen.confirm(dialog, lambda: start(path, True))
        else:
            start(path, False)

    screen.ask(PromptScreen(_("Export"), question, name, check), named)
