"""Finished reviews, kept in the library as JSON so that they open at once."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.review import Review
from gomoku_app.game import Colour
from gomoku_app.game.notation import names_of, parse_move
from gomoku_app.library.library import Library

_TOPIC = "reviews-2"  # A new number makes every game be reviewed anew.


def key_of(review: Review) -> str:
    """Return the key under which a review is stored.

    It hashes the rules, the moves and the result, so an edited game is reviewed again.
    """
    start, outcome = review.positions[0], review.outcome
    rules, set_up = start.rules, [start, *(review.positions[n] for n in sorted(review.irregular))]
    facts = [
        [rules.width, rules.height, rules.connect, rules.rule, review.opening_length],
        [[each.to_move, *(names_of(each.stones.of(c)) for c in Colour)] for each in set_up],
        names_of(review.moves),
        outcome and [outcome.winner, outcome.ending],
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


def keep(library: Library, review: Review) -> None:
    """Store a complete review."""

    def facts(evaluation: Evaluation) -> tuple[object, ...]:
        return evaluation.chance, names_of(evaluation.line), evaluation.win_in

    evaluations = [facts(each) for each in review.evaluations if each]
    next_best = {number: facts(other) for number, other in review.next_best.items()}
    text = json.dumps([evaluations, sorted(review.mistaken), next_best], separators=(",", ":"))
    library.note_progress(_TOPIC, key_of(review), text)


def recall(library: Library, review: Review) -> Review:
    """Return the stored review of the same game, or the one given if none can be read."""

    def evaluation(facts: Any) -> Evaluation:
        chance, line, win_in = facts
        moves = (parse_move(name, review.positions[0].rules) for name in line.split())
        return Evaluation(chance, tuple(moves), win_in)

    with suppress(ValueError, LookupError, TypeError, AttributeError):
        known, mistaken, next_best = json.loads(library.progress_of(_TOPIC, key_of(review)) or "")
        if len(known) == len(review.positions):
            return replace(
                review,
                evaluations=tuple(map(evaluation, known)),
                mistaken=frozenset(mistaken),
                next_best={int(number): evaluation(other) for number, other in next_best.items()},
            )
    return review
