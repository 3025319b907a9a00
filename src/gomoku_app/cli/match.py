"""`gomoku match`: two levels or engines against each other."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any

from gomoku_app.ai import Limits
from gomoku_app.cli.options import (
    Commands,
    add_board,
    add_command,
    add_encoding,
    add_seed,
    add_sgf,
    rules_from,
    seconds,
    whole_number,
)
from gomoku_app.text import _

_EXAMPLES = """\
gomoku match classic casual
gomoku match master ./pbrain-other --time 0.3 --games 128 --jobs 2 --sgf games.sgf
gomoku match new/pbrain-gomoku old/pbrain-gomoku --clock 0.1+0.1 --sprt 0 10"""

_GAMES, _GAMES_FOR_A_TEST = 100, 20_000
_SECONDS = 0.5
_MOST_JOBS = 256
_MOST_ELO = 1000


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "match", run, _("two bots against each other"), _EXAMPLES)
    add, count = parser.add_argument, whole_number(1)
    add("first", metavar="A", help=_("a level, or the command of a Gomocup engine"))
    add("second", metavar="B", help=_("its opponent, likewise"))
    add("--games", type=count, metavar="N", help=_("games (default: 100; with --sprt, 20000)"))
    add("--time", type=seconds, metavar="S", help=_("seconds for a move (default: 0.5)"))
    add("--clock", metavar="M+S", help=_("minutes each, and seconds added a move"))
    add("--nodes", type=count, metavar="N", help=_("nodes for a move, in place of a time"))
    add("--draw-after", type=count, metavar="N", help=_("call a game drawn at N moves"))
    add("--jobs", type=count, default=1, metavar="N", help=_("games at a time (default: 1)"))
    add("--openings", type=Path, metavar="FILE", help=_("move lists or offsets, one a line"))
    add(
        "--sprt",
        type=_elo,
        nargs=2,
        action=_Bounds,
        metavar=("LOW", "HIGH"),
        help=_("stop once it is clear whether A leads by LOW or by HIGH Elo"),
    )
    add_sgf(parser, _("save the games"))
    add_seed(parser)
    add("--json", action="store_true", help=_("print the result as a JSON object"))
    add_board(parser)
    add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    from random import Random

    from gomoku_app.arena import console
    from gomoku_app.arena.match import Series
    from gomoku_app.arena.opening_file import read_openings
    from gomoku_app.arena.players import Entrant
    from gomoku_app.arena.report import Report
    from gomoku_app.arena.standings import Standings
    from gomoku_app.arena.statistics import SequentialTest
    from gomoku_app.play.terms import TimeControl
    from gomoku_app.records.disk import check_writable

    rules = rules_from(options)
    clock = None if options.clock is None else TimeControl.parse(options.clock)
    match = Series(
        players=(Entrant(options.first), Entrant(options.second)),
        rules=rules,
        games=options.games or (_GAMES_FOR_A_TEST if options.sprt else _GAMES),
        limits=Limits(
            options.time or (None if options.nodes or clock else _SECONDS), options.nodes
        ),
        seed=Random().randrange(1_000_000) if options.seed is None else options.seed,
        openings=read_openings(options.openings, rules, options.encoding)
        if options.openings
        else (),
        clock=clock,
        draw_after=options.draw_after,
    )
    if options.sgf:
        check_writable(options.sgf, options.force)
    for player in match.players:
        player.check(rules)
    report = Report(match, Standings(), SequentialTest(*options.sprt) if options.sprt else None)
    jobs = min(options.jobs, _MOST_JOBS)
    return console.run(report, jobs, options.sgf, options.force, options.json)


class _Bounds(argparse.Action):
    """Stores the two numbers of `--sprt`, and refuses them unless the first is lower."""

    def __call__(self, parser: object, options: object, values: Any, flag: object = None) -> None:
        if values[0] >= values[1]:
            raise argparse.ArgumentError(self, _("LOW must be below HIGH"))
        setattr(options, self.dest, values)


def _elo(text: str) -> float:
    """Parse one bound of `--sprt`."""
    with suppress(ValueError):
        if abs(float(text)) <= _MOST_ELO:
            return float(text)
    complaint = _('"{text}" is not a number from -{most} to {most}')
    raise argparse.ArgumentTypeError(complaint.format(text=text, most=_MOST_ELO))
