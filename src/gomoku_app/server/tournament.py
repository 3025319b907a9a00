"""A tournament's entrants, rounds and standings. Hosts store it as JSON: only add to it."""

import secrets
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field, json

from gomoku_app.lobby.club_views import Result, Standing, System
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.seat import Seat


class Entrant(Struct):
    id: str
    name: str
    rating: int  # On entering. It seeds the pairings.
    late_points: float = 0
    is_withdrawn: bool = False


class Pairing(Struct):
    players: tuple[int, ...]  # Indexes of entrants, by seat. A bye has one.
    result: Result | None = None
    was_played: bool = False  # A bye or a forfeit before both had moved was not.
    token: str = field(default_factory=lambda: secrets.token_hex(8))  # Its game has the same.


class Encounter(NamedTuple):
    """A pairing as one of its players had it."""

    round: int  # From 0.
    seat: Seat
    opponent: int | None
    points: float
    was_played: bool


class Tournament(Struct):
    number: int
    system: System
    proposal: Proposal
    swiss_rounds: int
    entrants: list[Entrant] = []
    rounds: list[list[Pairing]] = []
    was_ended: bool = False  # By the organiser, before its last round.

    @property
    def planned_rounds(self) -> int:
        if self.system is System.SWISS:
            return self.swiss_rounds
        return max(1, len(self.entrants) - 1 + len(self.entrants) % 2)

    @property
    def unfinished(self) -> list[Pairing]:
        """The pairings of the present round that have no result yet."""
        return [each for pairings in self.rounds[-1:] for each in pairings if not each.result]

    @property
    def is_over(self) -> bool:
        return self.was_ended or (len(self.rounds) >= self.planned_rounds and not self.unfinished)

    def encounters(self, player: int) -> Iterator[Encounter]:
        """Yield an entrant's pairings that have a result."""
        for number, pairings in enumerate(self.rounds):
            for each in pairings:
                if each.result and player in each.players:
                    seat = Seat(each.players.index(player))
                    opponent = each.players[seat.other] if len(each.players) > 1 else None
                    yield Encounter(
                        number, seat, opponent, each.result.points[seat], each.was_played
                    )

    def points(self, player: int, rounds: int | None = None) -> float:
        """Return an entrant's points, after the first so many rounds if that is given."""
        counted = (e for e in self.encounters(player) if rounds is None or e.round < rounds)
        return self.entrants[player].late_points + sum(each.points for each in counted)

    def standings(self) -> tuple[Standing, ...]:
        """Return the table. Players whom no tie-break parts share a place."""
        players = range(len(self.entrants))
        points = [self.points(player) for player in players]
        met = [
            [(e.opponent, e.points) for e in self.encounters(player) if e.opponent is not None]
            for player in players
        ]
        scores = []
        for player in players:
            faced = [points[opponent] for opponent, _won in met[player]]
            # A round without an opponent counts as 0, so it is the one that is cut.
            has_gap = len(faced) < sum(all(p.result for p in each) for each in self.rounds)
            lowest = 0 if has_gap else min(faced, default=0)
            berger = sum(points[opponent] * won for opponent, won in met[player])
            buchholz = (sum(faced) - lowest, sum(faced)) if self.system is System.SWISS else (0, 0)
            scores.append((points[player], *buchholz, berger))
        keys = [
            (scores[p], sum(won for opponent, won in met[p] if scores[opponent] == scores[p]))
            for p in players
        ]
        lines = (
            Standing(1 + sum(key > keys[p] for key in keys), e.name, *scores[p], e.is_withdrawn)
            for p, e in enumerate(self.entrants)
        )
        return tuple(sorted(lines, key=lambda line: (line.place, line.name.lower())))


def save_tournament(database: sqlite3.Connection, tournament: Tournament) -> None:
    values = [tournament.number, json.encode(tournament).decode()]
    database.execute("REPLACE INTO tournaments (number, state) VALUES (?, ?)", values)


def stored_tournaments(database: sqlite3.Connection) -> Iterator[Tournament]:
    """Yield the tournaments, the latest first."""
    rows = database.execute("SELECT state FROM tournaments ORDER BY number DESC").fetchall()
    return (json.decode(row[0], type=Tournament) for row in rows)
