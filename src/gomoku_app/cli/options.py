"""Arguments that several commands share."""

import argparse
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias

from gomoku_app.ai import Level
from gomoku_app.ai.levels import AUTO
from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.game.notation import parse_size
from gomoku_app.game.rules import usual_connect
from gomoku_app.text import N_, _, explain, plain
from gomoku_app.text.levels import level_argument

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

# argparse looks its own messages up by this name, in a domain that has no translations.
vars(argparse)["_"] = _
_ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("show program's version number and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)


class UsageError(Exception):
    """A mistake on the command line. Its text is the whole message."""


class Parser(argparse.ArgumentParser):
    """An argument parser whose help ends with examples, and whose errors raise UsageError."""

    def __init__(self, *, examples: str, **options: Any) -> None:
        indented = "\n".join(f"  {line}" for line in examples.splitlines())
        super().__init__(
            epilog=_("examples:") + "\n" + indented,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # A new flag could otherwise break a command that works today.
            **options,
        )

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse would hide that it cannot be written.

    def error(self, message: str) -> NoReturn:
        advice = _("{message} (see {command} --help)")
        raise UsageError(advice.format(message=plain(message), command=self.prog))


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[argparse.Namespace], int],
    about: str,
    examples: str,
) -> Parser:
    """Add a subcommand that calls `run`, and return its parser."""
    parser = commands.add_parser(name, help=about, description=about, examples=examples)
    parser.set_defaults(run=run)
    return parser


def add_board(parser: Parser) -> None:
    """Add --size, --connect and --rule."""
    parser.add_argument("--size", metavar="N|WxH", help=_("the board, from 3 to 22 (default: 15)"))
    parser.add_argument(
        "--connect", type=int, metavar="K", help=_("stones in a row, from 3 to 6 (default: 5)")
    )
    parser.add_argument(
        "--rule", type=str.lower, choices=[rule.value for rule in Rule], help=_("what wins")
    )


def add_bot(parser: Parser, default: Level, may_be_auto: bool = False) -> None:
    """Add the computer's options: --level, --time and --seed."""

    def level(text: str) -> str:
        return AUTO if may_be_auto and text.lower() == AUTO else level_argument(text)

    names = ", ".join([*Level, *[AUTO] * may_be_auto])
    about = _("the computer's level: 1 to 20, or {names}").format(names=names)
    parser.add_argument("--level", type=level, default=default, help=about)
    parser.add_argument("--time", type=seconds, metavar="S", help=_("seconds for a move, at most"))
    add_seed(parser)


def add_encoding(parser: Parser) -> None:
    about = _("the encoding of the file, such as gbk or cp1251 (default: a guess)")
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help=about)


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a game"))


def add_sgf(parser: Parser, about: str) -> None:
    """Add --sgf, which names a file to write games to, and --force."""
    parser.add_argument("--sgf", type=name_ending_in(".sgf"), metavar="OUT", help=about)
    add_force(parser)


def add_force(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help=_("replace OUT if it exists"))


def add_seed(parser: Parser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help=_("repeat the same random choices"))


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return an argument type for whole numbers from `least` up to any `most`."""

    def number(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= (most or sys.maxsize):
                return int(text)
        if most:
            message = _('"{text}" is not a whole number from {least} to {most}')
        else:
            message = _('"{text}" is not a whole number of {least} or more')
        raise argparse.ArgumentTypeError(message.format(text=text, least=least, most=most))

    return number


def seconds(text: str) -> float:
    """Parse an argument that is a finite number of seconds above zero."""
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(_('"{text}" is not a number above 0').format(text=text))


def rules_from(options: argparse.Namespace) -> Rules:
    """Return the rules that --size, --connect and --rule give, with their defaults."""
    width, height = (15, 15) if options.size is None else parse_size(options.size)
    connect = usual_connect(width, height) if options.connect is None else options.connect
    return Rules(width, height, connect, options.rule or Rule.FREESTYLE)


def _encoding(name: str) -> str:
    """Check that an argument names a text encoding, and return it."""
    from gomoku_app.records.reader import Choices

    try:
        Choices(encoding=name)
    except GomokuError as error:
        raise argparse.ArgumentTypeError(explain(error)) from None
    return name


def name_ending_in(suffix: str) -> Callable[[str], str]:
    """Return an argument type that accepts only file names with this suffix."""

    def name(text: str) -> str:
        if not text.lower().endswith(suffix):
            message = _('"{text}" does not end in {suffix}')
            raise argparse.ArgumentTypeError(message.format(text=text, suffix=suffix))
        return text

    return name
