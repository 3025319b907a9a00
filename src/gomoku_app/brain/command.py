"""`pbrain-gomoku`: a level as an engine for Gomocup managers.

It is apart from `cli`, whose other commands would add to its start-up time.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from threading import Event, Thread
from typing import NoReturn

from gomoku_app import __version__
from gomoku_app.ai import Level
from gomoku_app.ai.bot import MOST_THREADS
from gomoku_app.ai.gomocup.protocol import read_lines
from gomoku_app.brain.answers import Brain
from gomoku_app.brain.reader import read_commands
from gomoku_app.game.errors import is_closed_pipe
from gomoku_app.game.rules import CONNECTS
from gomoku_app.text import _, plain
from gomoku_app.text.levels import level_argument

_EXAMPLE = r"printf 'START 3\nTURN 1,1\n' | pbrain-gomoku --connect 3"
_ASK_FOR_A_MOVE = "BEGIN", "BOARD", "TURN"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        advice = _("{message} (see {command} --help)")
        self.exit(2, f"{self.prog}: {advice.format(message=plain(message), command=self.prog)}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Answer the commands on standard input until END, and return the exit status."""
    try:
        options = _parser().parse_args(arguments)
        brain = Brain(options.level, options.connect, options.seed, time.monotonic, options.threads)
        with ExitStack() as pondering:
            for command in read_commands(read_lines(sys.stdin.fileno()), time.monotonic):
                pondering.close()
                if answer := brain.answer(command):
                    os.write(sys.stdout.fileno(), f"{answer}\n".encode())
                if options.ponder and command.name in _ASK_FOR_A_MOVE:
                    pondering.enter_context(_in_the_background(brain.ponder))
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        return 141
    except KeyboardInterrupt:
        return 130
    return 0


@contextmanager
def _in_the_background(work: Callable[[Event], None]) -> Iterator[None]:
    """Run `work` in a thread during the `with` block, and then stop it and wait for it."""
    stop = Event()
    thread = Thread(target=work, args=(stop,))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _parser() -> _Parser:
    about = _("A Gomocup engine: it reads a manager's commands and writes its moves")
    epilog = _("examples:") + f" {_EXAMPLE}"
    parser = _Parser(prog="pbrain-gomoku", description=about, epilog=epilog, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"pbrain-gomoku {__version__}")
    parser.add_argument(
        "--level",
        type=level_argument,
        default=Level.MASTER,
        help=_("the level that plays, by its name or from 1 to 20 (default: 20)"),
    )
    parser.add_argument(
        "--connect",
        type=int,
        choices=CONNECTS,
        default=5,
        metavar="K",
        help=_("stones in a row, from 3 to 6 (default: 5)"),
    )
    parser.add_argument(
        "--threads",
        type=int,
        choices=range(1, MOST_THREADS + 1),
        metavar="N",
        help=_("threads, whatever the manager says (default: 1, or as it says)"),
    )
    parser.add_argument("--ponder", action="store_true", help=_("think on the opponent's time too"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("repeat the same random choices"))
    return parser
