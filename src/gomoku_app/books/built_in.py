"""The opening book that comes with the game. `tools/make_book.py` made it with our own search."""

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.books.book import Book, BookLine
from gomoku_app.books.keys import Frame
from gomoku_app.books.results import Search, store_search
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.named_openings import NamedOpening, named_opening
from gomoku_app.game.notation import parse_points

RULES = (Rules(rule=Rule.RENJU), Rules())


class Theory(NamedTuple):
    """What the built-in book knows of a position, in the player's orientation."""

    opening: NamedOpening | None
    analysis: Analysis


class _Row(NamedTuple):
    line: BookLine
    frame: Frame
    analysis: Analysis


def theory_at(position: Position) -> Theory | None:
    """Return the built-in book's best moves in a position, or None if it lacks the position."""
    if position.rules not in RULES or position.stones.placed not in (3, 4):
        return None
    frame = Frame.of(position)
    if not (row := _rows(position.rules).get(frame.key)):
        return None
    candidates = [
        each._replace(line=tuple(frame.move_at(row.frame.number_of(move)) for move in each.line))
        for each in row.analysis.candidates
    ]
    return Theory(named_opening(*row.line), row.analysis._replace(candidates=candidates))


def copy_into(book: Book, rules: Rules) -> None:
    """Add the built-in book for these rules to one of the player's, with the engine's results."""
    for line, frame, analysis in _rows(rules).values():
        book.add_line(line)
        for each in analysis.candidates:
            book.add_move(frame, each.line[0])
        if book.rules == rules:  # Results under one rule say nothing about another.
            store_search(book, frame, Search(analysis))


@cache
def _rows(rules: Rules) -> dict[int, _Row]:
    """Return the positions for these rules, by key."""
    text = resources.files(__package__).joinpath("openings.jsonl").read_text("ascii")
    rows: dict[int, _Row] = {}
    for facts in map(json.loads, text.splitlines()):
        if facts["rule"] == rules.rule:
            line = BookLine(Position.empty(rules), parse_points(facts["moves"], rules))
            best = [Candidate(parse_points(moves, rules), *rest) for moves, *rest in facts["best"]]
            frame = Frame.of(line.position)
            rows.setdefault(frame.key, _Row(line, frame, Analysis(best, facts["depth"])))
    return rows
