"""Reads the command line, runs the command, and turns a refusal into one message."""

import argparse
import os
import sys
from collections.abc import Sequence

from gomoku_app import __version__
from gomoku_app.cli import analyze, convert, match, play, show
from gomoku_app.cli.options import Parser, UsageError
from gomoku_app.game import GomokuError
from gomoku_app.text import _, explain

_EXAMPLES = """\
gomoku                               the menu
gomoku play --size 19 --as white     straight to a board
gomoku show h8i9j10                  print a position
gomoku analyze h8i9j10 --json        the computer's move for it"""


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except (GomokuError, UsageError) as error:
        message = explain(error) if isinstance(error, GomokuError) else error
        print(f"gomoku: {message}", file=sys.stderr)
        return 1 if isinstance(error, GomokuError) else 2
    except BrokenPipeError:
        # As in `gomoku show | head`. Python would complain when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="gomoku", description=_("Five in a row, in your terminal"), examples=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"gomoku {__version__}")
    parser.set_defaults(run=play.menu)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    for command in (play, show, convert, analyze, match):
        command.add_to(commands)
    return parser
