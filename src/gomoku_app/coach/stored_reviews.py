"""Finished reviews, kept in the library as JSON so that they open at once."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.plans import Plan, passed
from gomoku_app.coach.reasons import Reasoning
from gomoku_app.coach.review import Review
from gomoku_app.game import Colour, Position
from gomoku_app.game.notation import names_of, parse_move
from gomoku_app.library.library import Library

_TOPIC = "reviews-1"  # A new number makes every game be reviewed anew.
_PLANS = "wins", "loses", "stops", "threatens", "other_loses"


def key_of(review: Review) -> str:
    """Of all that the review depends on, so a game that was edited gets a new one."""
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
    evaluations = [(e.chance, names_of(e.line), e.win_in) for e in review.evaluations if e]
    reasons = {number: _facts(reason) for number, reason in review.reasons.items()}
    text = json.dumps([evaluations, reasons], separators=(",", ":"))
    library.note_progress(_TOPIC, key_of(review), text)


def recall(library: Library, review: Review) -> Review:
    """The same review, complete if it has been kept and can be read."""
    rules = review.positions[0].rules
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        evaluations, reasons = json.loads(library.progress_of(_TOPIC, key_of(review)) or "")
        known = tuple(
            Evaluation(chance, tuple(parse_move(name, rules) for name in line.split()), win_in)
            for (chance, line, win_in), _position in zip(evaluations, review.positions, strict=True)
        )
        why = {int(n): _reason(review.positions[int(n) - 1], r) for n, r in reasons.items()}
        return replace(review, evaluations=known, reasons=why, is_settled=True)
    return review


def _facts(reason: Reasoning) -> dict[str, object]:
    plans = {name: (names_of(p.line), p.plies) for name in _PLANS if (p := getattr(reason, name))}
    other = reason.other and str(reason.other)
    return {"move": str(reason.move), "is_only": reason.is_only, "other": other, **plans}


def _reason(position: Position, facts: dict[str, Any]) -> Reasoning:
    def plan(name: str, start: Position) -> Plan | None:
        if name not in facts:
            return None
        line, plies = facts[name]
        return Plan(start, tuple(parse_move(each, position.rules) for each in line.split()), plies)

    move = parse_move(facts["move"], position.rules)
    other = facts["other"] and parse_move(facts["other"], position.rules)
    after = position.play(move)
    return Reasoning(
        position,
        move,
        plan("wins", position),
        plan("loses", after),
        plan("stops", passed(position)),
        plan("threatens", passed(after)),
        facts["is_only"],
        other,
        other and plan("other_loses", position.play(other)),
    )
