import random
from threading import Event

import pytest

from gomoku_app.game import Colour, Ending, GomokuError, Outcome, Point, Rule, Rules
from gomoku_app.lobby import messages
from gomoku_app.lobby.lobby import ADJOURNMENT_SECONDS, Lobby, LobbyProblem
from gomoku_app.lobby.remote import SearchTurns
from gomoku_app.lobby.table import SavedGame
from gomoku_app.lobby.views import Activity, Person, Proposal
from gomoku_app.play.actions import PlayProblem
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Request
from gomoku_app.play.terms import TimeControl
from gomoku_app.text.lobby import game_note, waiting_for

ANN, BEN, CAT = (Person(f"key of {name}", name) for name in ("ann", "ben", "cat"))
GUEST = Person("anyone", "dan~1", is_guest=True)


class Room(Lobby):
    def __init__(self, *people):
        super().__init__(self, 120, lambda: self.time, random.Random(1))
        self.time, self.kept, self.filed = 0, {}, []
        for person in people:
            self.arrive(person)

    def save(self, table):
        self.kept[table.id] = SavedGame(table.id, table.people, table.match.state)

    def archive(self, table):
        self.filed.append(table.match.state.outcome)

    def discard(self, table):
        del self.kept[table.id]

    def begin(self, first, second, **terms):
        """A game in which both have moved."""
        table = self.pair(first, second, **terms)
        self.do(first, Point(0, 0))
        self.do(second, Point(0, 1))
        return table

    def pair(self, first, second, **terms):
        self.offer(first, Proposal(Rules(), **{"seat": Seat.FIRST} | terms))
        self.accept(second, self.view().offers[-1].id)
        return self.table_view(first).id

    def do(self, person, action):
        view = self.table_view(person)
        self.act(person, view.id, action, view.state.turn_id)

    def wait(self, seconds):
        self.time += seconds
        self.check_time()


def refusal(run, *arguments):
    with pytest.raises(GomokuError) as caught:
        run(*arguments)
    return caught.value.problem


def test_an_offer_is_taken_once_and_goes_with_its_owner():
    room = Room(ANN, BEN, CAT)
    for person in (ANN, BEN, CAT):
        room.offer(person, Proposal(Rules(), seat=Seat.SECOND))
    anns = room.view().offers[0].id
    assert refusal(room.accept, ANN, anns) is LobbyProblem.OFFER_GONE
    room.accept(BEN, anns)
    assert room.view().games[0].names == ("ben", "ann")
    assert refusal(room.accept, CAT, anns) is LobbyProblem.OFFER_GONE
    assert refusal(room.accept, BEN, room.view().offers[0].id) is LobbyProblem.STILL_PLAYING
    room.depart(CAT)
    assert room.view().offers == ()


def test_a_changed_offer_cannot_be_accepted_as_the_old_one():
    room = Room(ANN, BEN)
    room.offer(ANN, Proposal(Rules()))
    seen = room.view().offers[0].id
    room.offer(ANN, Proposal(Rules(), time_control=TimeControl(0.01)))
    assert refusal(room.accept, BEN, seen) is LobbyProblem.OFFER_GONE


def test_lots_give_either_side():
    room, seats = Room(ANN, BEN), set()
    for _ in range(10):
        room.pair(ANN, BEN, seat=None)
        seats.add(room.table_view(ANN).seat)
        room.do(ANN, Request.RESIGN)
    assert seats == set(Seat)


def test_only_players_act_and_nobody_gets_a_hint():
    room = Room(ANN, BEN, CAT)
    room.join(CAT, room.pair(ANN, BEN))
    assert [doing for _, doing in room.view().people] == [
        *[Activity.PLAYING] * 2,
        Activity.WATCHING,
    ]
    assert refusal(room.do, CAT, Request.RESIGN) is LobbyProblem.NOT_PLAYING
    assert refusal(room.do, BEN, Point(7, 7)) is PlayProblem.NOT_YOUR_TURN
    assert refusal(room.do, ANN, Request.HINT) is LobbyProblem.NO_HINTS


def test_two_minutes_to_return_while_the_clock_runs():
    room = Room(ANN, BEN)
    room.begin(ANN, BEN, time_control=TimeControl(10))
    room.do(ANN, Point(7, 7))
    room.depart(BEN)
    room.wait(119)
    room.arrive(BEN)
    room.wait(100)
    view = room.table_view(BEN)
    assert (view.seat, view.state.clock.left(view.seat, room.time)) == (Seat.SECOND, 381)
    room.depart(ANN)
    room.wait(120)
    assert room.filed == [Outcome(Ending.FORFEIT, Colour.WHITE)]


def test_a_guest_cannot_return_and_a_player_who_leaves_resigns():
    room = Room(ANN, BEN, GUEST)
    room.begin(ANN, GUEST)
    room.depart(GUEST)
    assert waiting_for(room.table_view(ANN), room.time) == ""
    room.leave(ANN, room.begin(ANN, BEN))
    assert room.filed == [
        Outcome(Ending.FORFEIT, Colour.BLACK),
        Outcome(Ending.RESIGNATION, Colour.WHITE),
    ]


def test_a_restored_game_waits_a_day_with_its_clocks_stopped():
    before = Room(ANN, BEN, CAT, GUEST)
    before.pair(ANN, BEN, time_control=TimeControl(1))
    before.pair(CAT, GUEST)
    before.do(ANN, Point(7, 7))
    before.wait(20)
    before.adjourn()
    room = Room()
    for game in before.kept.values():
        room.restore(game)
    assert room.filed == [None]  # The guest's.
    room.wait(ADJOURNMENT_SECONDS - 1)
    room.arrive(BEN)
    room.wait(2 * ADJOURNMENT_SECONDS)
    assert waiting_for(room.table_view(BEN), room.time).startswith("Adjourned until ann is back.")
    room.arrive(ANN)
    room.wait(39)
    assert room.table_view(BEN).state.clock.left(Seat.SECOND, room.time) == 1
    room.depart(ANN)
    room.depart(BEN)
    room.wait(ADJOURNMENT_SECONDS)
    assert room.filed == [None, None]


def adjourned():
    room = Room(ANN, BEN, CAT)
    table = room.begin(ANN, BEN)
    room.depart(ANN)
    room.depart(BEN)
    room.arrive(ANN)
    return room, table


def test_an_adjourned_game_can_be_left_for_another_and_taken_up_from_the_lobby():
    room, table = adjourned()
    room.leave(ANN, table)
    other = room.pair(ANN, CAT)
    room.arrive(BEN)
    room.wait(1000)
    room.depart(ANN)
    room.arrive(ANN)
    assert (room.table_view(ANN).id, room.filed) == (other, [])
    assert refusal(room.join, ANN, table) is LobbyProblem.STILL_PLAYING
    room.do(CAT, Request.RESIGN)
    (game,) = room.view().games
    assert game_note(game, "ann").startswith("Your adjourned game")
    room.offer(ANN, Proposal(Rules()))
    room.join(ANN, game.id)
    assert not room.table_view(BEN).is_adjourned
    assert room.view().offers == ()


def test_once_both_are_back_dropping_out_forfeits_again():
    room, _ = adjourned()
    room.arrive(BEN)
    room.depart(BEN)
    assert "2:00 to come back" in waiting_for(room.table_view(ANN), room.time)
    room.wait(120)
    assert room.filed == [Outcome(Ending.FORFEIT, Colour.BLACK)]


def test_a_watcher_does_not_put_off_a_forfeit():
    room = Room(ANN, BEN, CAT)
    table = room.begin(ANN, BEN)
    room.depart(BEN)
    room.wait(100)
    room.join(CAT, table)
    room.wait(20)
    assert room.filed == [Outcome(Ending.FORFEIT, Colour.BLACK)]


@pytest.mark.parametrize("person", [ANN, BEN])
@pytest.mark.parametrize("stones", [0, 1])
def test_until_both_have_moved_either_may_abort(person, stones):
    room = Room(ANN, BEN, CAT)
    table = room.pair(ANN, BEN, time_control=TimeControl(1))
    room.join(CAT, table)
    if stones:
        room.do(ANN, Point(7, 7))
    assert refusal(room.abort, CAT, table) is LobbyProblem.NOT_PLAYING
    room.abort(person, table)
    room.wait(1000)
    view = room.table_view(CAT)
    assert (view.aborted_by, view.state.outcome) == (room.table_view(person).seat, None)
    assert (room.kept, room.filed, room.view().games) == ({}, [], ())
    assert {doing for _, doing in room.view().people} == {Activity.NOTHING}
    assert refusal(room.do, BEN, Request.RESIGN) is LobbyProblem.GAME_GONE
    room.leave(ANN, table)
    room.pair(ANN, BEN)


def test_once_both_have_moved_nobody_may_abort():
    room = Room(ANN, BEN)
    assert refusal(room.abort, ANN, room.begin(ANN, BEN)) is LobbyProblem.TOO_LATE_TO_ABORT


def test_nobody_loses_by_leaving_a_game_that_never_began():
    room = Room(ANN, BEN, GUEST)
    room.leave(ANN, room.pair(ANN, BEN))
    room.pair(ANN, GUEST)
    room.depart(GUEST)
    room.pair(ANN, BEN)
    room.do(ANN, Point(7, 7))
    room.depart(BEN)
    room.wait(120)
    assert (room.table_view(ANN).aborted_by, room.kept, room.filed) == (Seat.SECOND, {}, [])


def test_only_the_player_whom_an_untimed_game_waits_for_can_be_idle():
    def excused():
        return [person for person in (ANN, BEN, CAT) if room.excuses_idling(person)]

    room = Room(ANN, BEN, CAT)
    assert excused() == []
    room.join(CAT, room.begin(ANN, BEN))
    assert excused() == [BEN, CAT]
    room.do(ANN, Request.DRAW)
    assert excused() == [ANN, CAT]
    room.do(BEN, Request.ACCEPT)
    assert excused() == []
    room.pair(ANN, BEN, time_control=TimeControl(90))
    assert excused() == [BEN]  # No clock runs before the first stone.
    room.do(ANN, Point(7, 7))
    assert excused() == [ANN, BEN]
    room.depart(ANN)
    room.depart(BEN)
    room.arrive(ANN)
    assert not room.excuses_idling(ANN)  # An adjourned game waits for her anyway.


def test_a_rematch_needs_both_changes_sides_and_keeps_the_score():
    room = Room(ANN, BEN)
    table = room.pair(ANN, BEN, opening=Opening.SWAP2)
    assert refusal(room.rematch, ANN, table) is LobbyProblem.STILL_PLAYING
    room.do(BEN, Request.RESIGN)
    room.rematch(ANN, table)
    assert room.table_view(BEN).wants_rematch == (Seat.FIRST,)
    room.rematch(BEN, table)
    room.leave(BEN, table)  # Late, and so not a resignation of the new game.
    view = room.table_view(ANN)
    assert (view.seat, view.state.terms.opening) == (Seat.SECOND, Opening.SWAP2)
    assert [winner.name for winner in view.earlier.winners] == ["ann"]
    room.do(BEN, Request.RESIGN)
    room.leave(BEN, view.id)
    assert refusal(room.rematch, ANN, view.id) is LobbyProblem.OPPONENT_LEFT


@pytest.mark.parametrize("is_adjourned", [False, True])
def test_what_is_shown_survives_the_wire(is_adjourned):
    def sent(message):
        return messages.decode(messages.encode(message), messages.ToVisitor)

    room = Room(ANN, BEN, CAT)
    room.offer(CAT, Proposal(Rules(9, 11, 5, Rule.RENJU), Opening.SWAP2, TimeControl(0.5, 2)))
    room.pair(ANN, BEN, time_control=TimeControl(5, 3))
    room.do(ANN, Point(7, 7))
    room.depart(BEN)
    if is_adjourned:
        room.depart(ANN)
        room.arrive(ANN)
    assert sent(messages.LobbyChanged(room.view())).view == room.view()
    view = room.table_view(ANN)
    assert sent(messages.TableChanged.of(view, 0)).view(0) == view


def test_a_search_that_is_stopped_does_not_wait_and_gives_up_its_place(monkeypatch):
    monkeypatch.setattr("gomoku_app.lobby.remote._POLL_SECONDS", 0.001)

    class Link(list):
        send = list.append

    link, stop = Link(), Event()
    with SearchTurns(link, kept_waiting=stop.set).turn(stop):
        assert link == [messages.BeginSearch(0)]
    assert link[1:] == [messages.EndSearch(0)]
