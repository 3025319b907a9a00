"""Who is here, what they offer, and the games between them.

Like `Match`, it does nothing by itself: its owner passes on requests and lets it see the time.
"""

import random
from collections.abc import Callable
from dataclasses import replace

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.table import GameStore, SavedGame, Table
from gomoku_app.lobby.views import Activity, Listing, LobbyView, Person, Proposal, TableView
from gomoku_app.play.match import Match
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request

ADJOURNMENT_SECONDS = 24 * 60 * 60  # How long an adjourned game is kept with neither player at it.
TOURNAMENT_GRACE_SECONDS = 5 * 60  # To come to a tournament's game, or back to an adjourned one.


class LobbyProblem(Problem):
    OFFER_GONE = N_("That offer is no longer open.")
    GAME_GONE = N_("That game has just ended.")
    STILL_PLAYING = N_("Finish your game first.")
    NOT_PLAYING = N_("You are not playing in that game.")
    NO_HINTS = N_("There are no hints in a game against a person.")
    OPPONENT_LEFT = N_("Your opponent has left, so there is no rematch.")
    NOT_HERE = N_("{name} is not here.")
    DECLINED = N_("{name} has declined your challenge.")
    PAIRED = N_("A tournament's game cannot be aborted or played again.")
    TOO_LATE_TO_ABORT = N_("Both players have moved, so the game can no longer be aborted.")


class Lobby:
    """The people, offers and games of a host.

    A request that is refused raises GomokuError, and changes nothing.
    """

    def __init__(
        self, store: GameStore, return_time: float, now: Callable[[], float], rng: random.Random
    ) -> None:
        self.now = now
        # It is called with each game that the store has been told to archive.
        self.game_closed: Callable[[Table], None] = lambda table: None
        self._store, self._return_time, self._rng = store, return_time, rng
        self._people: dict[str, Person] = {}
        self._offers: dict[str, Listing] = {}  # By the id of the person who offers.
        self._table_of: dict[str, Table] = {}  # Where each person plays, watches or sees a result.
        self._games: dict[int, Table] = {}  # The games in progress.
        self._last_id = 0

    def restore(self, game: SavedGame, is_paired: bool = False) -> None:
        """Take up a game that was saved before a restart."""
        self._last_id = max(self._last_id, game.id)
        table = Table(game.id, game.people, Match(game.state, self.now), is_paired=is_paired)
        if game.state.outcome or any(person.is_guest for person in game.people):
            self._store.archive(table)
            self.game_closed(table)
        else:
            self._open(table)

    def adjourn(self) -> None:
        """Stop every clock, and have every game saved as it stands."""
        for table in list(self._games.values()):
            table.match.pause()

    def arrive(self, person: Person) -> None:
        """Let a person in, and seat them at their unfinished game if they have one."""
        self._people[person.id] = person
        own = [table for table in self._games.values() if table.seat_of(person) is not None]
        if own:
            own.sort(key=lambda t: (t.is_adjourned, not t.is_paired, len(self._absent(t))))
            self._sit(person, own[0])

    def depart(self, person: Person) -> None:
        """Remove a person whose connection has ended. Their game waits, unless they are a guest."""
        del self._people[person.id]
        self.withdraw(person)
        self._offers = {who: each for who, each in self._offers.items() if each.to != person.name}
        if person.is_guest and (table := self._game_of(person)):
            self._forfeit(table, Seat(table.people.index(person)))  # A guest cannot come back.
        self._sit(person, None)

    def offer(self, person: Person, proposal: Proposal, to: str = "") -> None:
        """List a person's offer to anyone or `to` one name, in place of any earlier offer."""
        self._check_free(person)
        if to and to not in (each.name for each in self._people.values() if each != person):
            raise GomokuError(LobbyProblem.NOT_HERE, name=to)
        self._offers[person.id] = Listing(self._next_id(), (person.name,), proposal, to=to)

    def decline(self, person: Person, offer_id: int) -> Person:
        """Remove a challenge to this person, and return who made it."""
        for owner, offer in self._offers.items():
            if offer.id == offer_id and offer.to == person.name:
                del self._offers[owner]
                return self._people[owner]
        raise GomokuError(LobbyProblem.OFFER_GONE)

    def withdraw(self, person: Person) -> None:
        """Remove a person's offer, if they have one."""
        self._offers.pop(person.id, None)

    def accept(self, person: Person, offer_id: int) -> None:
        """Start the game that someone else has offered."""
        self._check_free(person)
        for owner, offer in self._offers.items():
            if offer.id == offer_id and owner != person.id and offer.to in ("", person.name):
                seat, proposer = offer.proposal.seat, self._people[owner]
                starts = (self._rng.choice(list(Seat)) if seat is None else seat) is Seat.FIRST
                self._begin((proposer, person) if starts else (person, proposer), offer.proposal)
                return
        raise GomokuError(LobbyProblem.OFFER_GONE)

    def join(self, person: Person, table_id: int) -> None:
        """Seat a person at a table, to watch or to go on with their own adjourned game."""
        self._check_free(person)
        if table_id not in self._games:
            raise GomokuError(LobbyProblem.GAME_GONE)
        self._sit(person, self._games[table_id])

    def leave(self, person: Person, table_id: int) -> None:
        """Get up from the table. A player resigns by that, unless the game is adjourned.

        Before both players have moved, leaving aborts the game.
        """
        if (table := self._table_of.get(person.id)) and table.id == table_id:
            table.match.check_time()
            if (seat := table.seat_of(person)) is not None and self._game_of(person):
                if table.counts:
                    table.match.submit(seat, Request.RESIGN, table.match.state.turn_id)
                else:
                    self._abort(table, seat)
            self._sit(person, None)

    def abort(self, person: Person, table_id: int) -> None:
        """End a person's game with no result, provided that one player has yet to move."""
        table, seat = self._table_and_seat(person, table_id)
        table.match.check_time()
        if table.match.state.outcome:
            raise GomokuError(LobbyProblem.GAME_GONE)
        if table.is_paired:
            raise GomokuError(LobbyProblem.PAIRED)
        if table.match.state.have_both_moved:
            raise GomokuError(LobbyProblem.TOO_LATE_TO_ABORT)
        self._abort(table, seat)

    def act(self, person: Person, table_id: int, action: Action, turn_id: int) -> None:
        """Pass a player's action to the referee of their game. Hints are refused."""
        table, seat = self._table_and_seat(person, table_id)
        if action is Request.HINT:
            raise GomokuError(LobbyProblem.NO_HINTS)
        table.match.submit(seat, action, turn_id)

    def rematch(self, person: Person, table_id: int) -> None:
        """Note that a player wants another game, and start it once both do.

        The players change sides, and the watchers come along.
        """
        table, seat = self._table_and_seat(person, table_id)
        self._check_free(person)
        if table.is_paired:
            raise GomokuError(LobbyProblem.PAIRED)
        if self._absent(table):
            raise GomokuError(LobbyProblem.OPPONENT_LEFT)
        table.wants_rematch.add(seat)
        if len(table.wants_rematch) == len(Seat):
            following = self._begin((table.people[1], table.people[0]), table.proposal)
            following.earlier = table.earlier.counting(table.match.state)
            self._table_of |= {who: following for who, at in self._table_of.items() if at is table}

    def begin_paired(self, people: tuple[Person, Person], proposal: Proposal, token: str) -> None:
        """Start a tournament's game between two people who are here and not playing."""
        self._begin(people, proposal, token)

    def call_off(self, table: Table) -> None:
        """Stop a tournament's game where it stands. The players keep it, without a result."""
        table.match.pause()
        table.aborted_by = Seat.FIRST  # In a tournament the seat is not shown.
        self._close(table)

    def game_with(self, token: str) -> Table | None:
        """Return the game in progress that has this token, if any."""
        return next((t for t in self._games.values() if t.match.state.token == token), None)

    def is_here(self, person_id: str) -> bool:
        return person_id in self._people

    def is_playing(self, person: Person) -> bool:
        """Return whether a person has a game in progress that is not adjourned."""
        return self._game_of(person) is not None

    def check_time(self) -> None:
        """End each game in which a clock, or the time to come back, has run out."""
        for table in list(self._games.values()):
            table.match.check_time()
            if table.deadline is not None and table.deadline <= self.now():
                if table.is_adjourned:
                    self._close(table)
                else:
                    self._forfeit(table, self._absent(table)[0])

    def excuses_idling(self, person: Person) -> bool:
        """Return whether a game in progress gives a person reason to press no key.

        That holds for a watcher, for a player who waits for the opponent's move or answer, and
        for both players while a clock runs, since the clock limits their thinking.
        """
        table = self._table_of.get(person.id)
        if not table or table.id not in self._games or table.is_adjourned:
            return False
        state = table.match.state
        if state.clock and state.clock.running is not None:
            return True
        return table.seat_of(person) is not (
            state.offer.seat.other if state.offer else state.to_act
        )

    def view(self) -> LobbyView:
        """Return the people, offers and games that every visitor is shown."""
        people = tuple((person.name, self._activity(person)) for person in self._people.values())
        games = tuple(
            Listing(
                table.id, tuple(p.name for p in table.people), table.proposal, table.is_adjourned
            )
            for table in self._games.values()
            if any(person.id in self._people for person in table.people)
        )
        return LobbyView(people, tuple(self._offers.values()), games)

    def table_view(self, person: Person) -> TableView | None:
        """Return the game that a person plays or watches, or None if they are at no table."""
        if not (table := self._table_of.get(person.id)):
            return None
        return TableView(
            table.id,
            table.match.state,
            table.seat_of(person),
            table.earlier,
            self._absent(table),
            table.deadline,
            tuple(sorted(table.wants_rematch)),
            table.is_adjourned,
            table.aborted_by,
            table.is_paired,
        )

    def _begin(self, people: tuple[Person, Person], proposal: Proposal, token: str = "") -> Table:
        """Start a game, seat its players, and save it. Only a tournament gives a `token`."""
        state = MatchState.begin(proposal.terms(people[0].name, people[1].name))
        match = Match(replace(state, token=token or state.token), self.now)
        table = Table(self._next_id(), people, match, is_paired=bool(token))
        for person in people:
            self._sit(person, table)
        self._open(table)
        self._store.save(table)
        return table

    def _open(self, table: Table) -> None:
        """List a game as in progress, save it on each change, and close it when it ends."""
        self._games[table.id] = table
        table.match.subscribe(
            lambda state: self._close(table) if state.outcome else self._store.save(table)
        )
        self._check_attendance(table)

    def _close(self, table: Table) -> None:
        """Take a game off the list, and have it archived."""
        del self._games[table.id]
        table.deadline, table.is_adjourned = None, False
        self._store.archive(table)
        self.game_closed(table)

    def _forfeit(self, table: Table, seat: Seat) -> None:
        """End the game of a player who has gone: as a loss, or with no result if it never began."""
        if table.counts:
            table.match.forfeit(seat)
        else:
            self._abort(table, seat)

    def _abort(self, table: Table, seat: Seat) -> None:
        """Take a game off the list with no result, and have it discarded."""
        table.match.pause()
        del self._games[table.id]
        table.aborted_by, table.deadline, table.is_adjourned = seat, None, False
        self._store.discard(table)

    def _sit(self, person: Person, table: Table | None) -> None:
        """Move a person to a table, or away from theirs for None, and check attendance at both."""
        left = self._table_of.pop(person.id, None)
        if table:
            self._table_of[person.id] = table
        for each in (left, table):
            if each and each.id in self._games and (seat := each.seat_of(person)) is not None:
                # Whoever leaves an adjourned game and stays on the host can use its engine.
                if each is not table and person.id in self._people and each.counts:
                    each.match.submit(seat, Request.HINT, each.match.state.turn_id)
                self._check_attendance(each)

    def _check_attendance(self, table: Table) -> None:
        """Run or adjourn a game, and set its deadline, according to which players are there.

        One player's absence does not stop the clocks. The absence of both adjourns the game.
        """
        absent = self._absent(table)
        if not absent:
            table.deadline, table.is_adjourned = None, False
            for person in table.people:
                self.withdraw(person)
            table.match.resume()
        elif len(absent) == 1 and table.is_adjourned and table.is_paired:
            # The round cannot wait for ever, and whoever is back must not leave to analyse.
            table.deadline, table.is_adjourned = self.now() + TOURNAMENT_GRACE_SECONDS, False
        elif len(absent) == 1:
            table.deadline = None if table.is_adjourned else self.now() + self._return_time
        else:
            table.deadline, table.is_adjourned = self.now() + ADJOURNMENT_SECONDS, True
            table.match.pause()

    def _absent(self, table: Table) -> tuple[Seat, ...]:
        """Return the seats whose players are not at the table."""
        return tuple(
            seat for seat in Seat if self._table_of.get(table.people[seat].id) is not table
        )

    def _game_of(self, person: Person) -> Table | None:
        """Return the game that a person is playing, if any. An adjourned game does not count."""
        for table in self._games.values():
            if not table.is_adjourned and table.seat_of(person) is not None:
                return table
        return None

    def _activity(self, person: Person) -> Activity:
        """Return whether a person is playing, watching or doing neither."""
        if not (table := self._table_of.get(person.id)) or table.id not in self._games:
            return Activity.NOTHING
        return Activity.WATCHING if table.seat_of(person) is None else Activity.PLAYING

    def _table_and_seat(self, person: Person, table_id: int) -> tuple[Table, Seat]:
        """Return a player's table and seat, or raise GomokuError if they do not play there."""
        table = self._table_of.get(person.id)
        if not table or table.id != table_id or (seat := table.seat_of(person)) is None:
            raise GomokuError(LobbyProblem.NOT_PLAYING)
        if table.aborted_by is not None:
            raise GomokuError(LobbyProblem.GAME_GONE)
        return table, seat

    def _check_free(self, person: Person) -> None:
        """Raise GomokuError if a person is playing a game."""
        if self._game_of(person):
            raise GomokuError(LobbyProblem.STILL_PLAYING)

    def _next_id(self) -> int:
        self._last_id += 1
        return self._last_id
