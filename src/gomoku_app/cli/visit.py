"""The process that `gomoku serve` forks for each visitor. Not a command for people to run."""

import argparse
import gc
import os
import sys

from gomoku_app.cli import terminal
from gomoku_app.cli.options import Commands, UsageError
from gomoku_app.text import _

_MOST_MEMORY = 1 << 30  # Far above what play needs: it stops only a runaway.


def add_to(commands: Commands) -> None:
    """Add the unlisted command `visit`."""
    parser = commands.add_parser("visit", examples="gomoku serve")  # With no help, it is unlisted.
    parser.add_argument("link", type=int)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Run the app for one visitor, over the link that the host passed. Return the exit status."""
    gc.disable()  # As for any start of the app.
    import socket

    from gomoku_app.config.folders import library_path
    from gomoku_app.lobby.library import VisitorLibrary
    from gomoku_app.lobby.notices import CRASH_WAS_EXPLAINED
    from gomoku_app.lobby.remote import SocketLink
    from gomoku_app.ui import launch
    from gomoku_app.ui.visit import VisitApp

    try:
        link = SocketLink(socket.socket(fileno=options.link))
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise UsageError(_("This command is only for gomoku serve to run.")) from error
    try:
        _set_up_process()
    except OSError:  # The visitor has hung up already.
        return 0
    terminal.measure()
    welcome = link.welcome
    app = VisitApp(
        link,
        welcome,
        lambda: VisitorLibrary(library_path(), welcome.most_games, welcome.library_mb),
    )
    status = launch.run(app)
    if app.farewell and os.isatty(1):
        print(app.farewell)
    return CRASH_WAS_EXPLAINED if status and app.farewell else status


def _set_up_process() -> None:
    """Take over the pseudo-terminal, and limit this process's memory and core dumps."""
    import fcntl
    import resource
    import termios

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # So that resizing and hanging up send their signals.
    # Textual draws on standard error, which here is the host's log.
    sys.__stderr__ = sys.stdout  # type: ignore[misc, assignment]
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY and sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, hard))
