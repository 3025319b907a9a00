"""`gomoku show`: print a position."""

import argparse
import json
import sys
from collections.abc import Iterable

from gomoku_app.cli.options import Commands, add_command, add_json
from gomoku_app.cli.sources import add_source, read_source
from gomoku_app.game import Colour, Point, Record
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.notation import diagram
from gomoku_app.text import _, plain
from gomoku_app.text.game import (
    game_name,
    move_name,
    opening_title,
    rule_name,
    to_play,
    verdict,
    why_it_ended,
)

_EXAMPLES = """\
gomoku show h8i9j10
gomoku show game.sgf
gomoku show "b2 a1 c3" --size 3
echo h8 i9 | gomoku show - --json"""


def add_to(commands: Commands) -> None:
    """Add `gomoku show` to the commands."""
    parser = add_command(commands, "show", run, _("print the board"), _EXAMPLES)
    add_source(parser)
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    """Print the final position of each game in the source, as a diagram or as JSON."""
    for index, record in enumerate(read_source(options.source, options)):
        print(json.dumps(_facts(record)) if options.json else "\n" * bool(index) + _page(record))
    return 0


def _facts(record: Record) -> dict[str, object]:
    """Return the object that `show --json` prints for a game."""
    rules, position, outcome = record.rules, record.final_position(), record.outcome()
    opening = named_opening(record.start, record.moves())
    return {
        "width": rules.width,
        "height": rules.height,
        "connect": rules.connect,
        "rule": rules.rule,
        "moves": [str(move) for move in record.moves()],
        "tree_moves": sum(node.move is not None for node in record.root.walk()),
        "black": _names(position.stones.of(Colour.BLACK)),
        "white": _names(position.stones.of(Colour.WHITE)),
        "to_move": None if outcome else position.to_move,
        "winner": outcome and (outcome.winner or "draw"),
        "forbidden": [] if outcome else _names(position.forbidden()),
        "players": {"black": record.black, "white": record.white},
        "date": record.date,
        "ending": outcome and outcome.ending,
        "opening": opening and opening.code,
    }


def _names(points: Iterable[Point]) -> list[str]:
    """Return the points' names, such as h8, in order."""
    return [str(point) for point in sorted(points)]


def _page(record: Record) -> str:
    """Return what `show` prints for a game: its title, its board, and the turn or the result."""
    position, moves = record.final_position(), record.moves()
    lines = [f"{game_name(record.rules)}, {rule_name(record.rules.rule)}"]
    if record.black or record.white:
        players = _("{black} (Black) against {white} (White)")
        lines.append(plain(players.format(black=record.black or "?", white=record.white or "?")))
    if record.date:
        lines.append(plain(record.date))
    if opening := named_opening(record.start, moves):
        lines.append(opening_title(opening, record.rules))
    lines.append(diagram(position, moves[-1] if moves else None))
    if outcome := record.outcome():
        lines.append(f"{verdict(outcome)}. {why_it_ended(outcome)}")
    else:
        lines.append(to_play(position.to_move))
        if forbidden := sorted(position.forbidden()):
            lines.append(
                _("Forbidden: {points}").format(points=" ".join(map(move_name, forbidden)))
            )
    encoding = sys.stdout.encoding or "utf-8"  # The encoding may lack the letters of a name.
    return "\n".join(lines).encode(encoding, "replace").decode(encoding)
