"""The finished games between members, and the ratings that follow from them."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import exp, log, pi

from gomoku_app.coach.rating import Belief
from gomoku_app.game import GomokuError, Record
from gomoku_app.library.working_copy import record_of
from gomoku_app.lobby.club_views import (
    ARCHIVE_PAGE,
    ArchivedGame,
    RatedMember,
    Result,
    is_rated_in_club,
)
from gomoku_app.lobby.views import Person
from gomoku_app.play import saved
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState
from gomoku_app.server.members import Member
from gomoku_app.server.tournament import stored_tournaments

_NEW_MEMBER = Belief.shaped(lambda strength: exp(-(((strength - 1500) / 350) ** 2) / 2))


def result_of(state: MatchState) -> Result:
    """Return the result of a game that has ended."""
    assert state.outcome
    if state.outcome.winner is None:
        return Result.DRAW
    has_first_won = state.turn.seat_of(state.outcome.winner) is Seat.FIRST
    return Result.FIRST_WINS if has_first_won else Result.SECOND_WINS


class Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, people: tuple[Person, Person], state: MatchState, now: float) -> None:
        """Keep a finished game, and rate it if it counts. No game is added twice."""
        beliefs, result, (first, second) = self._beliefs, result_of(state), people
        is_rated = is_rated_in_club(state) and state.have_both_moved
        added = self._database.execute(
            "INSERT OR IGNORE INTO archive (token, date, first_id, first_name, second_id,"
            " second_name, result, is_rated, match) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(state.token, time.strftime("%Y-%m-%d")),
                *(first.id, first.name, second.id, second.name),
                *(result.value, is_rated, saved.dump(state, now)),
            ],
        )
        if added.rowcount and is_rated:
            _rate(beliefs, first.id, second.id, result)

    def page(self, before: int | None) -> tuple[ArchivedGame, ...]:
        """Return the latest games, or the latest of those before the one with this id."""
        rows = self._database.execute(
            "SELECT id, date, first_name, second_name, result FROM archive"
            " WHERE id < coalesce(?, id + 1) ORDER BY id DESC LIMIT ?",
            [before, ARCHIVE_PAGE],
        )
        return tuple(ArchivedGame(id, date, (a, b), Result(r)) for id, date, a, b, r in rows)

    def match(self, game_id: int) -> tuple[str, str]:
        """Return a game as `play.saved` writes it, and its date."""
        query = "SELECT match, date FROM archive WHERE id = ?"
        for match, date in self._database.execute(query, [game_id]).fetchall():
            return match, date
        raise GomokuError(saved.SavedProblem.DAMAGED_MATCH)

    def records(self) -> Iterator[Record]:
        """Yield every game, the oldest first. A tournament's game has its event and round."""
        places = {
            pairing.token: {"EV": [f"Club tournament {tournament.number}"], "RO": [str(number)]}
            for tournament in stored_tournaments(self._database)
            for number, pairings in enumerate(tournament.rounds, 1)
            for pairing in pairings
        }
        for match, date in self._database.execute("SELECT match, date FROM archive ORDER BY id"):
            record = record_of(state := saved.load(match), date)
            record.root.properties |= places.get(state.token, {})
            yield record

    def rating_of(self, member: Member) -> RatedMember:
        rating = self._beliefs.get(member.id or "", _NEW_MEMBER).rating
        return RatedMember(member.name, round(rating.value), rating.is_provisional, rating.results)

    def table(self, members: Iterable[Member]) -> tuple[RatedMember, ...]:
        """Return the members' ratings, the highest first. Those with no games come last."""
        rated = map(self.rating_of, members)
        return tuple(sorted(rated, key=lambda each: (not each.games, -each.rating)))

    @cached_property
    def _beliefs(self) -> dict[str, Belief]:
        """What is known of each player's strength, by their id."""
        beliefs: dict[str, Belief] = {}
        query = "SELECT first_id, second_id, result FROM archive WHERE is_rated ORDER BY id"
        for first, second, result in self._database.execute(query):
            _rate(beliefs, first, second, Result(result))
        return beliefs


def _rate(beliefs: dict[str, Belief], first: str, second: str, result: Result) -> None:
    """Update two players' beliefs by the result of their game.

    A game against an opponent whose rating is unsure counts for less, by the square of Glicko's g.
    """
    before = beliefs.get(first, _NEW_MEMBER), beliefs.get(second, _NEW_MEMBER)
    for seat, player in zip(Seat, (first, second), strict=True):
        opponent = before[seat.other].rating
        weight = 1 / (1 + 3 * (log(10) / 400 * opponent.deviation / pi) ** 2)
        beliefs[player] = before[seat].after(opponent.value, result.points[seat], weight)
