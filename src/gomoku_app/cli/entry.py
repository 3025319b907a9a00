"""Reads the command line, runs the command, and turns a refusal into one message."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gomoku_app import __version__
from gomoku_app.cli import play
from gomoku_app.cli.options import Parser, UsageError
from gomoku_app.config.folders import settings_path
from gomoku_app.config.preferences import overrides
from gomoku_app.config.settings import Characters, Graphics
from gomoku_app.config.settings_file import load_settings
from gomoku_app.game import GomokuError
from gomoku_app.language import LANGUAGES, language_for
from gomoku_app.text import _, explain

# Each is a module of this package.
_COMMANDS = ("play", "show", "convert", "analyze", "review", "match", "bench", "serve")
_EXAMPLES = """\
gomoku                               the menu
gomoku play --size 19 --as white     straight to a board
gomoku show h8i9j10                  print a position
gomoku analyze h8i9j10 --json        the computer's move for it"""


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        arguments = sys.argv[1:] if arguments is None else arguments
        _apply_preferences(arguments)
        options = _parser(arguments).parse_args(arguments)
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


def _apply_preferences(arguments: Sequence[str]) -> None:
    """Before the arguments are read in full, so that help and errors are in the right language."""
    parser = Parser(prog="gomoku", add_help=False, examples="")
    _add_preferences(parser)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    flags = parser.parse_known_args(arguments)[0]
    overrides.ascii, overrides.language = flags.ascii, flags.lang
    overrides.graphics = flags.graphics and Graphics(flags.graphics)
    settings = load_settings(settings_path())[0]
    overrides.choose_language(settings)
    only_ascii = overrides.characters(settings) is Characters.ASCII
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if only_ascii else None, errors="replace")


def _add_preferences(parser: Parser) -> None:
    parser.add_argument("--ascii", action="store_true", help=_("write nothing but ASCII"))
    parser.add_argument(
        "--graphics",
        type=str.lower,
        choices=[way.value for way in Graphics],
        help=_("how stones are drawn (default: the setting, or else what the terminal can do)"),
    )
    parser.add_argument(
        "--lang",
        type=lambda text: language_for([text]) or text,
        choices=list(LANGUAGES),
        help=_("the language (default: the setting, or else the locale)"),
    )


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = Parser(
        prog="gomoku", description=_("Five in a row, in your terminal"), examples=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"gomoku {__version__}")
    _add_preferences(parser)
    parser.set_defaults(run=play.menu)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    # The menu and the board need no other command, and start sooner without them.
    for name in _COMMANDS[:1] if list(arguments[:1]) in ([], ["play"]) else _COMMANDS:
        import_module(f"gomoku_app.cli.{name}").add_to(commands)
    return parser
