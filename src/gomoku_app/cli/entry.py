"""Reads the command line, runs the command, and turns a refusal into one message."""

import argparse
import io
import sys
from collections.abc import Sequence

from gomoku_app import __version__
from gomoku_app.cli import play, streams
from gomoku_app.cli.options import Parser, UsageError
from gomoku_app.config.folders import settings_path
from gomoku_app.config.preferences import overrides
from gomoku_app.config.settings import Characters, Graphics
from gomoku_app.config.settings_file import load_settings
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import is_closed_pipe
from gomoku_app.language import LANGUAGES, language_for
from gomoku_app.text import _, explain

_EXAMPLES = """\
gomoku                               the menu
gomoku play --size 19 --as white     straight to a board
gomoku show h8i9j10                  print a position
gomoku analyze h8i9j10 --json        the computer's move for it"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `gomoku` command, and return its exit status."""
    streams.replace_closed()
    streams.use_utf8()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except (GomokuError, UsageError) as error:
        streams.note(f"gomoku: {explain(error) if isinstance(error, GomokuError) else error}")
        return 1 if isinstance(error, GomokuError) else 2
    except OSError as error:
        if not streams.is_write_error(error):
            raise
        streams.silence(sys.stdout)
        if is_closed_pipe(error):  # This happens in `gomoku show | head`.
            return 141
        message = _("The output cannot be written ({cause}).").format(cause=error.strerror)
        streams.note(f"gomoku: {message}")
        return 1
    except KeyboardInterrupt:
        return 130


def _run(arguments: Sequence[str]) -> int:
    """Parse the arguments, run the command that they name, and return its exit status."""
    _apply_preferences(arguments)
    try:
        options = _parser(arguments).parse_args(arguments)
        return int(options.run(options))
    finally:
        sys.stdout.flush()


def _apply_preferences(arguments: Sequence[str]) -> None:
    """Apply the language and the characters that the flags and the settings ask for.

    This comes before the full parse, so that help and errors are in the right language.
    """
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
    """Add the flags that go before any command: --ascii, --graphics and --lang."""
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
    """Build the argument parser, with only as many commands as these arguments may need."""
    parser = Parser(
        prog="gomoku", description=_("Five in a row, in your terminal"), examples=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"gomoku {__version__}")
    _add_preferences(parser)
    parser.set_defaults(run=play.menu)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    play.add_to(commands)
    # The menu and the board need no other command, and start sooner without them.
    if list(arguments[:1]) not in ([], ["play"]):
        from gomoku_app.cli import (
            analyze,
            backup,
            bench,
            book,
            club,
            convert,
            library,
            match,
            progress,
            review,
            serve,
            show,
        )

        for module in (
            show,
            convert,
            library,
            book,
            backup,
            analyze,
            review,
            progress,
            match,
            bench,
            serve,
            club,
        ):
            module.add_to(commands)
    return parser
