"""SOURCE on the command line."""

import argparse
import sys

from gomoku_app.cli.options import Parser, add_board, rules_from
from gomoku_app.game import Record
from gomoku_app.text import _


def add_source(parser: Parser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help=_("moves such as h8i9j10, or - for standard input")
    )
    add_board(parser)


def read_source(source: str, options: argparse.Namespace) -> list[Record]:
    from gomoku_app.records import movelist

    return [movelist.read(sys.stdin.read() if source == "-" else source, rules_from(options))]
