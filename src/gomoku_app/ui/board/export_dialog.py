"""Writing a game to a file of the player's choice."""

import asyncio
import os

from textual.binding import Binding

from gomoku_app.game import Node, Record
from gomoku_app.text import N_, _, plain
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.routes import Trouble
from gomoku_app.ui.screen import FullScreen

EXPORT = Binding("e", "export", N_("Export"), tooltip=N_("Write the game to a file"))


def export(screen: FullScreen, record: Record, at: Node | None = None) -> None:
    """Ask for a file name, and write the game there.

    A diagram shows the position `at` a move, or else the final position.
    """
    files = screen.services.files
    assert files

    async def write(name: str, force: bool) -> None:
        from gomoku_app.ui.board.exporting import write_games

        path = await asyncio.to_thread(files.typed_path, name)
        if not force and await asyncio.to_thread(os.path.lexists, path):
            question = _("{path} exists. Replace it?").format(path=plain(str(path)))
            dialog = ConfirmScreen(question, _("Replace"), _("Cancel"))
            screen.confirm(dialog, lambda: start(name, force=True))
            return
        with screen.reporting():
            for warning in await asyncio.to_thread(write_games, [record], path, force, at):
                screen.go(Trouble(warning))
            screen.notify(_("Saved as {path}").format(path=plain(str(path))), markup=False)

    def start(name: str, force: bool = False) -> None:
        screen.app.run_worker(write(name, force), group=HOLDS_INPUT)

    question = _("Name the file. End it in .sgf, .lib, .psq or .txt, or for a diagram .svg or .png")
    screen.ask(PromptScreen(_("Export"), question, "game.sgf"), start)
