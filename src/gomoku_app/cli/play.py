"""`gomoku`, `gomoku play` and `gomoku open`: the app."""

import argparse
import gc
from contextlib import closing
from typing import Any

from gomoku_app.ai import Level, Limits
from gomoku_app.cli import terminal
from gomoku_app.cli.options import (
    Commands,
    UsageError,
    add_board,
    add_bot,
    add_command,
    add_encoding,
    rules_from,
)
from gomoku_app.cli.sources import add_source, reading_of
from gomoku_app.game import GomokuError, Point, Position, Record, Rule
from gomoku_app.game.named_openings import NamedOpening, find_opening, has_named_openings
from gomoku_app.game.study import playable
from gomoku_app.play.given_moves import begin_with_moves
from gomoku_app.play.openings import Opening
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms, TimeControl
from gomoku_app.text import _

_EXAMPLES = """\
gomoku play --level 3
gomoku play --level auto             the level that suits your rating
gomoku play --size 3 --as white      tic-tac-toe, and the computer starts
gomoku play --size 19 --as both      two people at one keyboard
gomoku play --opening swap2 --clock 5+3
gomoku play --opening taraguchi-10   Renju, as in a tournament
gomoku play --rule renju --from D4 --as white
gomoku play --moves h8i9j10          go on from a position
gomoku play --resume"""
_OPEN_EXAMPLES = """\
gomoku open game.sgf
gomoku open h8i9j10 --rule renju"""


def add_to(commands: Commands) -> None:
    """Add the commands `play` and `open`."""
    parser = add_command(commands, "play", run, _("go straight to a board"), _EXAMPLES)
    add_board(parser)
    add_bot(parser, default=Level.CLASSIC, may_be_auto=True)
    parser.add_argument(
        "--as",
        dest="side",
        type=str.lower,
        choices=["black", "white", "both"],
        default="black",
        help=_("your colour; both is two people at one keyboard"),
    )
    parser.add_argument("--clock", metavar="M+S", help=_("minutes each, and seconds added a move"))
    parser.add_argument(
        "--opening",
        type=str.lower,
        choices=[opening.value for opening in Opening],
        default=Opening.FREE,
        metavar="RULE",
        help=_("one of {rules}. --as black places the first stone").format(
            rules=", ".join(Opening)
        ),
    )
    parser.add_argument(
        "--from",
        dest="named",
        type=_named_opening,
        metavar="NAME",
        help=_("practise a named opening, such as D4 or Kagetsu"),
    )
    parser.add_argument("--resume", action="store_true", help=_("continue the unfinished game"))
    parser.add_argument("--moves", metavar="SOURCE", help=_("go on from these moves"))
    add_encoding(parser)

    about = _("study a game on the analysis board")
    add_source(add_command(commands, "open", open_source, about, _OPEN_EXAMPLES))


def menu(options: argparse.Namespace) -> int:
    """Run the app from its menu, and return the exit status."""
    _prepare_start()
    return _launch()


def run(options: argparse.Namespace) -> int:
    """Run the app on the game that the flags describe, or on the unfinished one."""
    state, warnings = (None, []) if options.resume else _first_state(options)
    if options.resume:
        _check_resume(options)
    _prepare_start()
    from gomoku_app.ui.routes import Continue, Play, Trouble

    first = Play(state) if state else Continue()
    return _launch(first, *map(Trouble, warnings), seed=options.seed, seconds=options.time)


def open_source(options: argparse.Namespace) -> int:
    """Run the app with a file or a list of moves on the analysis board."""
    reading = reading_of(options.source, options)
    if options.source == "-":
        terminal.take_keyboard_back()
    _prepare_start()
    from gomoku_app.ui.routes import OpenReading

    return _launch(OpenReading(reading))


def _first_state(options: argparse.Namespace) -> tuple[MatchState, list[GomokuError]]:
    """Return the game that the flags describe, and any warnings from reading `--moves`."""
    opening = Opening(options.opening)
    if opening.rule.is_renju:
        options.rule = options.rule or Rule.RENJU
    record, warnings = Record(Position.empty(rules_from(options))), []
    if options.moves is not None:
        reading = reading_of(options.moves, options)
        record, warnings = reading.records[0], list(reading.warnings)
        if len(reading.records) > 1:
            raise UsageError(_("That holds several games. Pick one with gomoku open, and press >."))
        if options.moves == "-":
            terminal.take_keyboard_back()
    control = None if options.clock is None else TimeControl.parse(options.clock)
    start, moves = playable(record.start, record.root.main_line())
    given: tuple[Point, ...] = ()
    if options.named:
        if options.moves is not None or not has_named_openings(start.rules):
            raise UsageError(_("--from does not go with this board or these moves."))
        moves = list(stones := options.named.stones(start.rules))
        given = stones if opening.may_be_given else ()
    terms = Terms(start, _players(options), opening, control, is_practice=bool(moves), given=given)
    return begin_with_moves(terms, moves), warnings


def _named_opening(text: str) -> NamedOpening:
    """Return the named opening with this code or name, or raise an error for argparse."""
    if not (opening := find_opening(text)):
        words = _('"{text}" is no named opening. They are D1 to D13, and I1 to I13')
        raise argparse.ArgumentTypeError(words.format(text=text))
    return opening


def _check_resume(options: argparse.Namespace) -> None:
    """Raise an error if `--resume` has flags that contradict it, or no game to continue."""
    from gomoku_app.config.folders import library_path, unsaved_folder
    from gomoku_app.library.library import Library
    from gomoku_app.library.unsaved import UnsavedFolder
    from gomoku_app.library.working_copy import unfinished_game

    fresh = (options.size, options.connect, options.rule, options.moves, options.clock)
    has_opening = options.opening != Opening.FREE or options.named
    if any(option is not None for option in fresh) or has_opening:
        raise UsageError(_("--resume keeps the game's own board, rule, moves and clock."))
    with closing(Library(library_path())) as library:
        UnsavedFolder(unsaved_folder()).recover(library.save)
        unfinished_game(library, None)


def _players(options: argparse.Namespace) -> tuple[Player, Player]:
    """Return the two players in seat order, from `--as` and `--level`."""
    from gomoku_app.text.play import numbered_player

    if options.side == "both":
        return numbered_player(1), numbered_player(2)
    you, computer = Player(), Player(bot=str(options.level))
    return (you, computer) if options.side == "black" else (computer, you)


def _prepare_start() -> None:
    """Check and measure the terminal, and pause the garbage collector.

    This comes before the interface is imported, which is most of the start-up time.
    """
    if not terminal.is_present():
        raise UsageError(
            _("The game needs a terminal. Over SSH use ssh -t; in a script, try gomoku show.")
        )
    terminal.measure()
    # Start-up makes many objects and no garbage. The app collects again once it is on screen.
    gc.disable()


def _launch(*first: Any, seed: int | None = None, seconds: float | None = None) -> int:
    """Run the app, taking the routes `first` at its start, and return the exit status."""
    from gomoku_app.ui import launch
    from gomoku_app.ui.app import GomokuApp

    return launch.run(GomokuApp(*first, seed=seed, limits=Limits(seconds)))
