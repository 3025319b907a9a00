"""`gomoku analyze`: the computer's move for a position."""

import argparse
import json
from threading import Event

from gomoku_app.ai import Decision, Level, Limits, make_bot
from gomoku_app.cli.options import Commands, add_bot, add_command, add_json
from gomoku_app.cli.sources import add_source, read_source
from gomoku_app.game import Position
from gomoku_app.text import _
from gomoku_app.text.ai import reason_phrase
from gomoku_app.text.game import colour_name, move_name

_EXAMPLES = """\
gomoku analyze h8i9h7i8h6
gomoku analyze h8i9 --level casual --seed 1 --json"""


def add_to(commands: Commands) -> None:
    about = _("the computer's move for the last position")
    parser = add_command(commands, "analyze", run, about, _EXAMPLES)
    add_source(parser)
    add_bot(parser, default=Level.MASTER)
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    for record in read_source(options.source, options):
        position = record.final_position()
        bot = make_bot(options.level, options.seed)
        decision = bot.decide(position, Limits(options.time), Event())
        print(json.dumps(_facts(decision)) if options.json else _sentence(position, decision))
    return 0


def _facts(decision: Decision) -> dict[str, object]:
    return {
        "move": str(decision.move),
        "reason": decision.reason,
        "line": [str(move) for move in decision.line],
        "win_in": decision.win_in,
    }


def _sentence(position: Position, decision: Decision) -> str:
    return _("{colour} plays {move}: {reason}.").format(
        colour=colour_name(position.to_move),
        move=move_name(decision.move),
        reason=reason_phrase(decision.reason, position.rules),
    )
