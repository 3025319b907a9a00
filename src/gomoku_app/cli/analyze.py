"""`gomoku analyze`: the computer's move for a position."""

import argparse
import json
from threading import Event

from gomoku_app.ai import Decision, Level, Limits, make_bot
from gomoku_app.ai.levels import searches
from gomoku_app.cli.options import Commands, add_bot, add_command, add_json
from gomoku_app.cli.sources import add_source, read_source
from gomoku_app.game import Position
from gomoku_app.text import _
from gomoku_app.text.ai import move_phrase
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined

_EXAMPLES = """\
gomoku analyze h8i9h7i8h6
gomoku analyze h8i9 --level casual --seed 1 --json"""
_SECONDS_TO_EXPLAIN = 0.2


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
        facts = _facts(decision) | _reasoning(position, decision, options)
        print(json.dumps(facts) if options.json else _sentence(position, decision, facts))
    return 0


def _facts(decision: Decision) -> dict[str, object]:
    """Return the keys of `--json` that describe the bot's decision."""
    return {
        "move": str(decision.move),
        "reason": decision.reason,
        "line": [str(move) for move in decision.line],
        "win_in": decision.win_in,
    }


def _reasoning(
    position: Position, decision: Decision, options: argparse.Namespace
) -> dict[str, object]:
    """Return the coach's idea and explanation of the move, or nulls for a level below 10."""
    if not searches(options.level):
        return {"idea": None, "explanation": None}
    from gomoku_app.ai.analysis import Analyst
    from gomoku_app.coach.adviser import Adviser, Evaluation, nodes_for
    from gomoku_app.coach.reasons import reason_for
    from gomoku_app.text.reasons import why

    nodes = nodes_for(min(options.time or _SECONDS_TO_EXPLAIN, _SECONDS_TO_EXPLAIN))
    known = Evaluation(0.5, decision.line or (decision.move,), decision.win_in)
    reason = reason_for(Adviser(Analyst(0, 4), nodes, Event()), position, known)
    return {"idea": reason.motive, "explanation": why(reason)}


def _sentence(position: Position, decision: Decision, facts: dict[str, object]) -> str:
    """Return the sentence that tells a person the move and its reason."""
    colour, move = colour_name(position.to_move), move_name(decision.move)
    if explanation := facts["explanation"]:
        return joined(
            _("{colour} plays {move}.").format(colour=colour, move=move), str(explanation)
        )
    reason = move_phrase(decision, position)
    return _("{colour} plays {move}: {reason}.").format(colour=colour, move=move, reason=reason)
