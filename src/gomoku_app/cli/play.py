"""`gomoku` and `gomoku play`: the app."""

import argparse
import gc
import sys
from typing import TYPE_CHECKING

from gomoku_app.ai import Level, Limits
from gomoku_app.cli.options import Commands, UsageError, add_board, add_bot, add_command, rules_from
from gomoku_app.cli.sources import read_source
from gomoku_app.game import Position, Record
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.text import _
from gomoku_app.text.play import numbered_player

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp

_EXAMPLES = """\
gomoku play --level beginner
gomoku play --size 3 --as white      tic-tac-toe, and the computer starts
gomoku play --size 19 --as both      two people at one keyboard
gomoku play --moves h8i9j10          go on from a position"""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "play", run, _("go straight to a board"), _EXAMPLES)
    add_board(parser)
    add_bot(parser, default=Level.CLASSIC)
    parser.add_argument(
        "--as",
        dest="side",
        type=str.lower,
        choices=["black", "white", "both"],
        default="black",
        help=_("your colour; both is two people at one keyboard"),
    )
    parser.add_argument("--moves", metavar="SOURCE", help=_("go on from these moves"))


def menu(options: argparse.Namespace) -> int:
    return _launch(_app_class()())


def run(options: argparse.Namespace) -> int:
    if options.moves is None:
        record = Record(Position.empty(rules_from(options)))
    else:
        record = read_source(options.moves, options)[0]
    game = MatchState.begin(Terms(record.start, _players(options)), record.moves())
    return _launch(_app_class()(game, options.seed, Limits(options.time)))


def _players(options: argparse.Namespace) -> tuple[Player, Player]:
    if options.side == "both":
        return numbered_player(1), numbered_player(2)
    you, computer = Player(), Player(bot=str(options.level))
    return (you, computer) if options.side == "black" else (computer, you)


def _app_class() -> type["GomokuApp"]:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise UsageError(
            _("The game needs a terminal. Over SSH use ssh -t; in a script, try gomoku show.")
        )
    # Start-up makes many objects and no garbage. The app collects again once it is on screen.
    gc.disable()
    from gomoku_app.ui.app import GomokuApp

    return GomokuApp


def _launch(app: "GomokuApp") -> int:
    from gomoku_app.ui.launch import run

    return run(app)
