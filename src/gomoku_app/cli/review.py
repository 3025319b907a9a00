"""`gomoku review`: the mistakes in a game."""

import argparse
import json
import sys
from threading import Event
from typing import TYPE_CHECKING

from gomoku_app.cli import streams
from gomoku_app.cli.options import Commands, add_command, add_json, add_sgf, seconds
from gomoku_app.cli.sources import add_source, print_warnings, read_source
from gomoku_app.game import Colour, Record
from gomoku_app.text import _
from gomoku_app.text.prose import wrapped

if TYPE_CHECKING:
    from gomoku_app.coach.mistakes import Mistake
    from gomoku_app.coach.review import Review

_EXAMPLES = """\
gomoku review game.sgf
gomoku review h8a1i8a3j8a5k8a7l8 --json
gomoku review game.psq --time 2 --sgf notes.sgf"""
_INDENT = "    "


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "review", run, _("the mistakes in a game"), _EXAMPLES)
    add_source(parser)
    parser.add_argument(
        "--time", type=seconds, metavar="S", help=_("seconds for each search (default: 0.2)")
    )
    add_json(parser)
    add_sgf(parser, _("also write the game with notes, as SGF"))


def run(options: argparse.Namespace) -> int:
    from gomoku_app.coach.adviser import nodes_for
    from gomoku_app.coach.reviewer import SECONDS_A_MOVE
    from gomoku_app.records import write_file
    from gomoku_app.records.disk import check_writable
    from gomoku_app.text.library import summary
    from gomoku_app.text.review import annotated

    if options.sgf is not None:
        check_writable(options.sgf, options.force)
    nodes = nodes_for(options.time or SECONDS_A_MOVE)
    reviewed, failure = [], None
    records = read_source(options.source, options)
    for number, record in enumerate(records, 1):
        review = _review(record, nodes)
        title = f"{number}. {summary(record)}\n" if len(records) > 1 else ""
        page = "\n" * (number > 1) + title + _page(review)
        text = json.dumps(_facts(review)) if options.json else page
        try:
            print(text, flush=True)
        except OSError as error:
            if options.sgf is None:
                raise
            failure = failure or error  # The file is still wanted.
            streams.silence(sys.stdout)
        reviewed.append((record, review))
    if options.sgf is not None:
        games = [annotated(record, review) for record, review in reviewed]
        print_warnings(write_file(games, options.sgf, force=options.force))
    if failure:
        raise failure
    return 0


def _review(record: Record, nodes: int) -> "Review":
    """Review a game, with the progress shown on a terminal."""
    from gomoku_app.coach.review import Review
    from gomoku_app.coach.reviewer import further

    review = Review.begin(record)
    try:
        while not review.is_complete:
            review = further(review, nodes, Event())
            _progress(_("Reviewing... {percent}").format(percent=f"{review.done:.0%}"))
    finally:
        _progress("")
    return review


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        streams.note(f"\r{text:30}\r", end="")


def _facts(review: "Review") -> dict[str, object]:
    """Return a review as the object that `--json` prints."""
    chances = (review.blacks_chance(number) for number in range(len(review.positions)))
    return {
        "mistakes": list(map(_mistake_facts, review.mistakes)),
        "turning_point": review.turning_point,
        "story": review.story,
        "good_moves": list(review.good_moves),
        "accuracy": {c: (share := review.accuracy(c)) and round(share, 2) for c in Colour},
        "chances": [chance and round(chance, 2) for chance in chances],
    }


def _mistake_facts(mistake: "Mistake") -> dict[str, object]:
    """Return a mistake as the object that `--json` prints."""
    from gomoku_app.text.mistakes import explanation
    from gomoku_app.text.review import shown_line

    return {
        "number": mistake.number,
        "move": str(mistake.move),
        "better": str(mistake.better),
        "kind": mistake.kind,
        "severity": mistake.severity,
        "motif": mistake.idea,
        "repeats": mistake.repeats,
        "explanation": explanation(mistake),
        "colour": mistake.colour,
        "win_in": mistake.plan and mistake.plan.plies,
        "line": list(map(str, mistake.plan.line if mistake.plan else shown_line(mistake.best))),
    }


def _page(review: "Review") -> str:
    """Return a review as text: each notable move with its note, and then a summary."""
    from gomoku_app.text import review as words
    from gomoku_app.text.mistakes import explanation, praise

    notes = {number: ("", words.balance(review, number)) for number in review.swaps}
    for number, good in review.good_moves.items():
        notes[number] = f"{words.GOOD_MARK} {words.praise_name(good)}", praise(good)
    for m in review.mistakes:
        idea = f" ({m.idea.label})" if m.idea else ""
        notes[m.number] = f"{words.mark(m)} {words.kind_name(m)}{idea}", explanation(m)
    lines = []
    for number, (verdict, note) in sorted(notes.items()):
        colour, move = review.positions[number].to_move.other, review.moves[number - 1]
        lines.append(f"{words.move_title(number, colour, move)} {verdict}".rstrip())
        lines += [_INDENT + line for line in wrapped(note, 75)]
    return "\n".join([*lines, *filter(None, [words.accuracy(review)]), words.summary(review)])
