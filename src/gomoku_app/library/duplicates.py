"""Decides whether a game that is being imported is already in the library."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple

from gomoku_app.library.entries import Row

_COLUMNS = ("id", "you", "sgf", "saved_at", "date", "unfinished", "match")
_NEW_GAMES = f"SELECT {', '.join(_COLUMNS)} FROM games WHERE id > ? ORDER BY id LIMIT 5000"


class _Save(NamedTuple):
    """A game that was played here, as it stood at one moment."""

    id: int | None
    saved_at: float
    is_unfinished: bool
    token: str | None  # An export from before there were tokens has none.
    terms: object
    steps: list[str]

    def leads_to(self, later: "_Save") -> bool:
        """Tell whether `later` has the same players and rules, and starts with the same steps."""
        return self.terms == later.terms and later.steps[: len(self.steps)] == self.steps

    def is_outdated_by(self, later: "_Save") -> bool:
        """Tell whether this is an unfinished game of which `later` is a newer save."""
        is_same_game = self.token == later.token if self.token else self.leads_to(later)
        return self.is_unfinished and self.saved_at < later.saved_at and is_same_game


class KnownGames:
    """What the library holds, in the form that an import needs for finding duplicates."""

    def __init__(self) -> None:
        self._counts: Counter[bytes] = Counter()  # The keys are digests of records.
        self._unclaimed: dict[bytes, list[int]] = defaultdict(list)
        self._saves: dict[str, list[_Save]] = defaultdict(list)  # The keys are the games' dates.
        self.last_id = 0

    def catch_up(self, read: Callable[[str, int], list[Any]]) -> None:
        """Note the games that were added since the last call, by this process or another."""
        while rows := read(_NEW_GAMES, self.last_id):
            for values in rows:
                self.note(dict(zip(_COLUMNS, values, strict=True)))

    def note(self, game: Mapping[str, Any]) -> None:
        """Note the library's newest game."""
        self._counts[digest := digest_of(game)] += 1
        if not game["you"]:
            self._unclaimed[digest].append(game["id"])
        if save := _save_of(game):
            self._saves[game["date"]].append(save)
        self.last_id = game["id"]

    def count(self, row: Row) -> int:
        """Return how many games have exactly this record."""
        return self._counts[digest_of(row)]

    def unclaimed(self, row: Row) -> list[int]:
        """Return the ids of the games with this record in which no side is marked as yours."""
        return self._unclaimed.get(digest_of(row), [])

    def has_later_save(self, row: Row) -> bool:
        """Tell whether this is an unfinished game that has since been played on."""
        save = _save_of(row)
        return bool(save and any(map(save.is_outdated_by, self._saves[str(row["date"])])))

    def earlier_saves(self, row: Row) -> list[tuple[int, float]]:
        """Return the id and time of each unfinished save of this game that adds nothing to it."""
        if not (save := _save_of(row)):
            return []
        return [
            (held.id, held.saved_at)
            for held in self._saves[str(row["date"])]
            if held.id and held.token and held.is_outdated_by(save) and held.leads_to(save)
        ]


def digest_of(game: Mapping[str, Any]) -> bytes:
    """Return a hash of a game's SGF, by which identical records are recognised."""
    return blake2b(game["sgf"], digest_size=16).digest()


def _save_of(game: Mapping[str, Any]) -> _Save | None:
    """Return how far a game that was played here had got, or None for any other game."""
    with suppress(ValueError, TypeError, LookupError):
        match = json.loads(game["match"])
        terms = match["rules"], match["players"], match["setup"]
        when, is_unfinished = game["saved_at"], bool(game["unfinished"])
        return _Save(game.get("id"), when, is_unfinished, match.get("token"), terms, match["steps"])
    return None
