"""Reads the SOURCE argument, which is a file, typed moves, or standard input."""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from typing import Any

from gomoku_app import records
from gomoku_app.cli import streams
from gomoku_app.cli.options import Parser, add_board, add_encoding, rules_from
from gomoku_app.game import GomokuError, Position, Record, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import parse_size
from gomoku_app.language import N_
from gomoku_app.text import _, explain

# This matches text with a folder or an extension, unless it is a link or SGF.
_LIKE_A_PATH = r"(?!.*(?:://|\?g=|/#/|/#g:|;|1/2-|\{))(?:.*[/\\].*|.*\.(?!pass)[a-z]{2,4})"


class SourceProblem(Problem):
    NEITHER_FILE_NOR_MOVES = N_('"{text}" is neither a file nor a list of moves such as h8i9j10.')


def add_source(parser: Parser, metavar: str = "SOURCE") -> None:
    """Add the SOURCE argument, and the options that say how to read it."""
    about = _("a game file, moves such as h8i9j10, or - for standard input")
    parser.add_argument("source", metavar=metavar, help=about)
    add_reading(parser)


def add_reading(parser: Parser) -> None:
    """Add the options that override what a file says: its board, rule and encoding."""
    add_board(parser)
    add_encoding(parser)


def choices_from(options: argparse.Namespace) -> dict[str, Any]:
    """Return the reading options as keyword arguments for `records.read`."""
    size = None if options.size is None else parse_size(options.size)
    rule = options.rule and Rule(options.rule)
    return {"size": size, "connect": options.connect, "rule": rule, "encoding": options.encoding}


def read_source(source: str, options: argparse.Namespace) -> list[Record]:
    """Return a source's games, of which there is at least one, and print its warnings."""
    reading = reading_of(source, options)
    print_warnings(reading.warnings)
    return reading.records


def reading_of(source: str, options: argparse.Namespace) -> records.Reading:
    """Return a source's games and warnings. An empty source gives an empty board."""
    if not source.strip():
        return records.Reading([Record(Position.empty(rules_from(options)))], [])
    choices = choices_from(options)
    if source == "-":
        return records.read(_standard_input(), _("standard input"), **choices)
    if os.path.lexists(source) or re.fullmatch(_LIKE_A_PATH, source, re.IGNORECASE):
        return records.read_file(source, **choices)
    return _typed(source, choices)


def print_warnings(warnings: Iterable[GomokuError]) -> None:
    """Print each warning to standard error."""
    for warning in warnings:
        streams.note(_("gomoku: warning: {message}").format(message=explain(warning)))


def _standard_input() -> bytes:
    """Return the bytes of standard input, up to one past the size limit."""
    from gomoku_app.records.disk import unreadable
    from gomoku_app.records.limits import MOST_BYTES

    try:
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(_("standard input"), error) from None


def _typed(text: str, choices: dict[str, Any]) -> records.Reading:
    """Read moves that were typed as an argument. If it has none, say that it is no file either."""
    from gomoku_app.records.reader import ReadProblem

    try:
        return records.read(text, **choices)
    except GomokuError as error:
        if error.problem is ReadProblem.NO_GAME:
            raise GomokuError(SourceProblem.NEITHER_FILE_NOR_MOVES, text=text) from None
        raise
