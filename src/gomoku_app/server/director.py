"""Runs the club's tournament: takes entries, starts each round's games, and notes the results."""

import logging
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.club_views import Board, Result, System, TournamentView
from gomoku_app.lobby.lobby import TOURNAMENT_GRACE_SECONDS, Lobby
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.play.state import MatchState
from gomoku_app.server.archive import result_of
from gomoku_app.server.pairing import next_round
from gomoku_app.server.tournament import (
    Entrant,
    Pairing,
    Tournament,
    save_tournament,
    stored_tournaments,
)

_log = logging.getLogger(__name__)
_LATE_POINTS = 0.5
# By whether the first and the second player have defaulted.
_DEFAULTS = {
    (True, False): Result.SECOND_WINS,
    (False, True): Result.FIRST_WINS,
    (True, True): Result.BOTH_LOSE,
}


class TournamentProblem(Problem):
    NONE_OPEN = N_("No tournament is open.")
    STILL_OPEN = N_("End the present tournament first.")
    TOO_LATE = N_("A round robin takes no entries once it has begun.")
    TOO_FEW = N_("A round needs at least two players.")
    ROUND_GOES_ON = N_("Every game of this round needs a result first.")
    NO_PAIRING = N_("Another round cannot be paired unless players meet twice. End the tournament.")
    NO_SUCH_BOARD = N_("The tournament has no such game.")


class Director:
    """The latest tournament. Each change is saved, and the caller checks who may ask for it."""

    def __init__(self, database: sqlite3.Connection, lobby: Lobby) -> None:
        self._database, self._lobby = database, lobby
        self._tournament = next(stored_tournaments(database), None)
        self._view: TournamentView | None = None
        self._is_saved = True
        # The round that a thread is pairing, and the copy of the tournament that it was given.
        self._pairing: tuple[Future[list[Pairing] | None], Tournament] | None = None
        self._no_show_at: dict[str, float] = {}  # By the pairing's token.

    def create(self, system: System, proposal: Proposal, swiss_rounds: int) -> None:
        """Open a new tournament for entries."""
        if (last := self._tournament) and not last.is_over:
            raise GomokuError(TournamentProblem.STILL_OPEN)
        self._tournament = Tournament(
            last.number + 1 if last else 1, system, proposal, swiss_rounds
        )
        self._changed()

    def enter(self, person: Person, rating: int) -> None:
        """Add a player, or bring back one who has withdrawn."""
        tournament = self._open()
        if earlier := next((each for each in tournament.entrants if each.id == person.id), None):
            earlier.is_withdrawn = False
        elif tournament.rounds and tournament.system is System.ROUND_ROBIN:
            raise GomokuError(TournamentProblem.TOO_LATE)
        else:
            late_points = _LATE_POINTS if tournament.rounds else 0
            tournament.entrants.append(Entrant(person.id, person.name, rating, late_points))
        self._changed()

    def withdraw(self, name: str) -> None:
        """Leave a player out of the games that have not begun."""
        tournament = self._open()
        for entrant in tournament.entrants:
            entrant.is_withdrawn |= entrant.name == name
        if not tournament.rounds:
            tournament.entrants = [each for each in tournament.entrants if not each.is_withdrawn]
        self._changed()

    def start_round(self) -> None:
        """Have the next round paired in a thread. `tick` starts it when that is done."""
        self._pairing = None
        tournament = self._open()
        if tournament.unfinished:
            raise GomokuError(TournamentProblem.ROUND_GOES_ON)
        if sum(not each.is_withdrawn for each in tournament.entrants) < 2:
            raise GomokuError(TournamentProblem.TOO_FEW)
        copy, thread = deepcopy(tournament), ThreadPoolExecutor(1)
        self._pairing = thread.submit(next_round, copy), copy
        thread.shutdown(wait=False)

    def set_result(self, round: int, board: int, result: Result) -> None:
        """Give or correct a game's result. If the game is being played, it is stopped."""
        rounds = self._tournament.rounds if self._tournament else []
        pairings = rounds[round - 1] if 0 < round <= len(rounds) else []
        if not 0 < board <= len(pairings) or len(pairings[board - 1].players) < 2:
            raise GomokuError(TournamentProblem.NO_SUCH_BOARD)
        pairing = pairings[board - 1]
        pairing.result = result
        if table := self._lobby.game_with(pairing.token):
            pairing.was_played = table.match.state.have_both_moved
            self._lobby.call_off(table)
        self._changed()

    def end(self) -> None:
        """End the tournament between two rounds, with the standings as they are."""
        tournament = self._open()
        if tournament.unfinished:
            raise GomokuError(TournamentProblem.ROUND_GOES_ON)
        tournament.was_ended = True
        self._changed()

    def has_game(self, token: str) -> bool:
        """Return whether the present round waits for the result of the game with this token."""
        return any(each.token == token for each in self._unfinished)

    def has_player_in_round(self, person: Person) -> bool:
        """Return whether a round is being played, in a tournament that this person is in."""
        entrants = self._tournament.entrants if self._tournament and self._unfinished else []
        return any(each.id == person.id and not each.is_withdrawn for each in entrants)

    def note_game(self, state: MatchState) -> None:
        """Take the result of a game that has left the lobby, if it is one of this round's."""
        for pairing in self._unfinished:
            if pairing.token == state.token:
                if state.outcome:
                    pairing.result, pairing.was_played = result_of(state), state.have_both_moved
                self._changed()

    def tick(self) -> None:
        """Begin a round that has been paired, and the games whose players are ready.

        Raises GomokuError if the round that was asked for cannot begin.
        """
        if not (tournament := self._tournament):
            return
        if self._pairing and self._pairing[0].done():
            (job, paired), self._pairing = self._pairing, None
            if paired != tournament:  # Someone has entered or withdrawn in the meantime.
                self.start_round()
            elif pairings := job.result():
                tournament.rounds.append(pairings)
                self._no_show_at.clear()
                self._changed()
            else:
                raise GomokuError(TournamentProblem.NO_PAIRING)
        for pairing in tournament.unfinished:
            if not self._lobby.game_with(pairing.token):
                self._call_players(tournament, pairing)
        if not self._is_saved:
            self._save(tournament)

    def view(self) -> TournamentView | None:
        """Return the tournament as members see it. One that was cancelled is not shown."""
        if not (tournament := self._tournament) or (tournament.was_ended and not tournament.rounds):
            return None
        self._view = self._view or TournamentView(
            tournament.system,
            tournament.proposal,
            len(tournament.rounds),
            tournament.planned_rounds,
            tournament.is_over,
            tournament.standings(),
            tuple(
                Board(
                    round,
                    number,
                    tuple(tournament.entrants[player].name for player in pairing.players),
                    pairing.result,
                    table.id if (table := self._lobby.game_with(pairing.token)) else None,
                )
                for round, pairings in reversed(list(enumerate(tournament.rounds, 1)))
                for number, pairing in enumerate(pairings, 1)
            ),
        )
        return self._view

    def _call_players(self, tournament: Tournament, pairing: Pairing) -> None:
        """Start a pairing's game if both players are free, or decide it if one has defaulted.

        A player who keeps the other waiting too long is withdrawn. With both away, it waits.
        """
        first, second = entrants = [tournament.entrants[player] for player in pairing.players]
        away = [each for each in entrants if not self._lobby.is_here(each.id)]
        now = self._lobby.now()
        if len(away) != 1:
            self._no_show_at.pop(pairing.token, None)
        elif now >= self._no_show_at.setdefault(pairing.token, now + TOURNAMENT_GRACE_SECONDS):
            away[0].is_withdrawn = True
        people = Person(first.id, first.name), Person(second.id, second.name)
        if result := _DEFAULTS.get((first.is_withdrawn, second.is_withdrawn)):
            pairing.result = result
            self._changed()
        elif not away and not any(map(self._lobby.is_playing, people)):
            self._lobby.begin_paired(people, tournament.proposal, pairing.token)
            self._view = None

    @property
    def _unfinished(self) -> list[Pairing]:
        return self._tournament.unfinished if self._tournament else []

    def _open(self) -> Tournament:
        """Return the tournament, or raise GomokuError if there is none or it is over."""
        if not self._tournament or self._tournament.is_over:
            raise GomokuError(TournamentProblem.NONE_OPEN)
        return self._tournament

    def _changed(self) -> None:
        assert self._tournament
        self._view = None
        self._save(self._tournament)

    def _save(self, tournament: Tournament) -> None:
        """Store the tournament. If that fails, play goes on and `tick` tries again."""
        try:
            save_tournament(self._database, tournament)
        except sqlite3.Error as error:
            if self._is_saved:
                _log.warning("the tournament could not be saved: %s", error)
            self._is_saved = False
        else:
            self._is_saved = True
