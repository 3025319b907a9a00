"""The motifs that have cost a player most, over their latest games."""

import json
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.review import Review
from gomoku_app.coach.stored_reviews import key_of
from gomoku_app.game import Colour
from gomoku_app.library.library import Library

LATEST_GAMES = 30
_TOPIC = "motifs-1"
_SMALLEST_BOARD = 9


class Weakness(NamedTuple):
    motif: Motif
    times: int


class Survey(NamedTuple):
    weaknesses: list[Weakness]  # The costliest first.
    waiting: list[Review]  # Games that are yet to be looked through, the latest first.
    games: int  # With those.


def note_motifs(library: Library, review: Review) -> None:
    mistakes = [(m.colour, m.motif, round(m.cost, 2)) for m in review.mistakes if m.motif]
    library.note_progress(_TOPIC, key_of(review), json.dumps(mistakes))


def own_games(library: Library) -> list[tuple[Review, Colour]]:
    """The latest finished games of five in a row in which the library knows the player's side."""
    entries = [
        entry
        for entry in library.entries()
        if entry.you and entry.winner and entry.connect == 5
        if min(entry.width, entry.height) >= _SMALLEST_BOARD
    ]
    return [
        (Review.begin(library.record(entry.id)[0]), Colour(entry.you or ""))
        for entry in entries[:LATEST_GAMES]
    ]


def survey(library: Library, games: list[tuple[Review, Colour]]) -> Survey:
    costs: dict[Motif, float] = {}
    times, waiting = Counter[Motif](), []
    for review, yours in games:
        if (mistakes := _noted(library, review)) is None:
            waiting.append(review)
        for colour, motif, cost in mistakes or ():
            if colour is yours:
                costs[motif] = costs.get(motif, 0) + cost
                times[motif] += 1
    costliest = sorted(costs, key=lambda motif: -costs[motif])
    return Survey([Weakness(motif, times[motif]) for motif in costliest], waiting, len(games))


def _noted(library: Library, review: Review) -> list[tuple[Colour, Motif, float]] | None:
    with suppress(ValueError, TypeError):
        noted = json.loads(library.progress_of(_TOPIC, key_of(review)) or "")
        return [(Colour(colour), Motif(motif), float(cost)) for colour, motif, cost in noted]
    return None
