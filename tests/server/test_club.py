"""Challenges, ratings, tournaments and chat, as the host answers its members' messages."""

import random
from typing import get_args

import pytest
from msgspec import json

from gomoku_app.game import Rule, Rules
from gomoku_app.lobby import messages as m
from gomoku_app.lobby.club_views import Result, System
from gomoku_app.lobby.lobby import TOURNAMENT_GRACE_SECONDS
from gomoku_app.lobby.table import SavedGame
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import TimeControl
from gomoku_app.server.archive import Archive
from gomoku_app.server.members import Members
from gomoku_app.server.pairing import next_round
from gomoku_app.server.tournament import Entrant, Pairing, Tournament
from tests.support.club import Club

TERMS = Proposal(Rules(), seat=Seat.FIRST)
NAMES = ["ann", "ben", "cat", "dan", "eve", "fay"]


@pytest.fixture
def club():
    club = Club(members=" ".join(NAMES))
    club.enter(*NAMES, "guest")
    return club


def refusal(club, name, message):
    club.heard[name].clear()
    club.ask(name, message)
    notices = [each for each in club.heard[name] if isinstance(each, m.Notice)]
    return notices[0].reason.error().problem.name if notices else None


def view(club):
    return club.club.view_for(Person("ann", "ann"))


def points(club):
    return {line.name: line.points for line in view(club).tournament.standings}


def begin(club, system, players, rounds=3):
    club.ask("ann", m.CreateTournament(system, TERMS, rounds))
    for name in players:
        club.ask(name, m.EnterTournament())
    return start_round(club)


def start_round(club):
    club.ask("ann", m.StartRound())
    club.tick()
    tournament = view(club).tournament
    return [board.names for board in tournament.boards if board.round == tournament.round]


def first_wins(club, first, second):
    for name, action in ((first, "h8"), (second, "h9"), (second, "resign")):
        club.act(name, action)


def test_only_the_challenged_can_accept_or_decline(club):
    assert refusal(club, "ann", m.MakeOffer(TERMS, "zoe")) == "NOT_HERE"
    club.ask("ann", m.MakeOffer(TERMS, "ben"))
    [offer] = club.lobby.view().offers
    for message in (m.AcceptOffer(offer.id), m.DeclineOffer(offer.id)):
        assert refusal(club, "cat", message) == "OFFER_GONE"
    club.ask("ben", m.DeclineOffer(offer.id))
    assert not club.lobby.view().offers
    assert any(isinstance(each, m.Notice) for each in club.heard["ann"])


def test_games_between_members_are_rated_and_archived_once(club):
    for first, second in (("ben", "ann"), ("cat", "guest")):
        club.pair(first, second, TERMS, "h8 h9")
        club.act(second, "resign")
    club.pair("dan", "eve", Proposal(Rules(3, 3, 3), seat=Seat.FIRST), "a1 b1 a2 b2 a3")
    table = club.filed[0]
    club.lobby.restore(SavedGame(table.id, table.people, table.match.state))  # As after a crash.
    ben, ann, *others = ratings = view(club).ratings
    assert (ben.name, ben.games, ann.name, ann.games) == ("ben", 1, "ann", 1)
    assert ben.rating > 1550
    assert abs(ben.rating + ann.rating - 3000) <= 1
    assert not any(each.games for each in others)
    archive = Archive(club.database)
    assert archive.table(Members(club.database).all()) == ratings
    assert [game.names for game in archive.page(None)] == [("dan", "eve"), ("ben", "ann")]
    assert [game.id for game in archive.page(2)] == [1]
    club.pair("ann", "ben", TERMS)
    assert refusal(club, "ann", m.FetchGame(1)) == "STILL_PLAYING"


def test_players_are_sent_the_lobby_only_once_their_game_has_ended(club):
    club.pair("ann", "ben", TERMS, "h8 h9")
    club.heard["ann"].clear()
    club.offer("cat", TERMS)
    assert not club.heard["ann"]
    club.act("ben", "resign")
    assert m.LobbyChanged(club.lobby.view()) in club.heard["ann"]
    assert m.ClubChanged(view(club)) in club.heard["ann"]


def test_rights_are_checked_for_each_message(club):
    commands = [
        m.CreateTournament(System.SWISS, TERMS, 3),
        m.StartRound(),
        m.SetResult(1, 1, Result.DRAW),
        m.WithdrawPlayer("ann"),
        m.EndTournament(),
    ]
    assert set(map(type, commands)) == set(get_args(m.ByOrganiser))
    for command in commands:
        assert refusal(club, "ben", command) == "ORGANISERS_ONLY"
    for message in (*commands, m.Say("hi"), m.ListArchive(), m.FetchGame(1), m.EnterTournament()):
        assert refusal(club, "guest", message) == "MEMBERS_ONLY"
    assert refusal(club, "ann", commands[0]) is None
    Members(club.database).invite("ann", is_organiser=False)
    assert refusal(club, "ann", m.EndTournament()) == "ORGANISERS_ONLY"


def test_a_round_robin_pairs_everyone_once(club):
    boards, met = begin(club, System.ROUND_ROBIN, NAMES[:5]), []
    assert refusal(club, "fay", m.EnterTournament()) == "TOO_LATE"
    assert refusal(club, "ann", m.StartRound()) == "ROUND_GOES_ON"
    for _ in range(5):
        met += map(frozenset, boards)
        for names in boards[:2]:
            first_wins(club, *names)
        boards = start_round(club)
    assert len(set(met)) == 10 + 5
    assert view(club).tournament.is_over
    assert set(points(club).values()) == {2}  # Each started twice. A bye is no point.


def test_an_exported_game_has_its_tournament_and_round(club):
    club.pair("eve", "fay", TERMS)
    first_wins(club, "eve", "fay")
    [players] = begin(club, System.ROUND_ROBIN, NAMES[:2])
    first_wins(club, *players)
    casual, paired = (record.root.properties for record in Archive(club.database).records())
    assert "EV" not in casual
    assert (paired["EV"], paired["RO"]) == (["Club tournament 1"], ["1"])


def test_a_bye_a_late_entry_a_no_show_and_a_correction(club):
    (first, second), (bye,) = begin(club, System.SWISS, NAMES[1:4])
    table = club.lobby.table_view(Person(first, first))
    assert refusal(club, first, m.AbortGame(table.id)) == "PAIRED"
    first_wins(club, first, second)
    assert refusal(club, first, m.AskRematch(table.id)) == "PAIRED"
    club.ask("eve", m.EnterTournament())
    assert points(club) == {first: 1, second: 0, bye: 1, "eve": 0.5}
    club.ask("ann", m.SetResult(1, 1, Result.DRAW))
    assert points(club) == {first: 0.5, second: 0.5, bye: 1, "eve": 0.5}

    club.drop("eve")
    start_round(club)
    club.tick(TOURNAMENT_GRACE_SECONDS - 1)
    boards = view(club).tournament.boards[:2]
    assert not any(board.result for board in boards)
    club.tick(1)
    assert [s.name for s in view(club).tournament.standings if s.is_withdrawn] == ["eve"]
    assert sum(points(club).values()) == 3.5
    [live] = [board for board in boards if board.table_id]
    club.ask("ann", m.SetResult(2, live.number, Result.BOTH_LOSE))
    assert not club.lobby.view().games
    assert "eve" not in sum(start_round(club), ())


def test_a_busy_player_is_waited_for_and_a_removed_one_is_not(club):
    club.pair("ben", "guest", TERMS, "h8 h9")
    begin(club, System.SWISS, ["ben", "cat"])
    club.tick(TOURNAMENT_GRACE_SECONDS * 2)
    assert points(club) == {"ben": 0, "cat": 0}
    Members(club.database).remove("ben")
    club.club.read_members()
    club.tick()
    assert points(club) == {"ben": 0, "cat": 1}


def test_an_adjourned_tournament_game_cannot_be_left_for_the_engine(club):
    [(first, second)] = begin(club, System.SWISS, ["ben", "cat"])
    club.drop(first)
    club.drop(second)
    club.tick(3600)
    club.enter(second)
    club.ask(second, m.LeaveTable(club.lobby.view().games[0].id))
    assert points(club) == {first: 1, second: 0}


def test_the_organiser_hears_that_a_round_cannot_be_paired(club):
    first_wins(club, *begin(club, System.SWISS, ["ben", "cat"])[0])
    start_round(club)
    assert club.heard["ann"][-1].reason.error().problem.name == "NO_PAIRING"
    club.ask("ann", m.EndTournament())
    assert view(club).tournament.is_over


@pytest.mark.parametrize("seed", range(5))
def test_twelve_players_are_paired_for_five_swiss_rounds(seed):
    rng = random.Random(seed)
    entrants = [Entrant(str(n), str(n), rng.randrange(1300, 1700)) for n in range(12)]
    tournament = Tournament(1, System.SWISS, TERMS, 5, entrants)
    for number in range(5):
        entrants[0].is_withdrawn = number > 2
        tournament.rounds.append(next_round(tournament))
        for pairing in tournament.unfinished:
            pairing.result, pairing.was_played = rng.choice(list(Result)[:3]), True
    for player in range(1, 12):
        encounters = list(tournament.encounters(player))
        assert len({each.opponent for each in encounters}) == 5
        assert 1 <= sum(each.seat is Seat.FIRST for each in encounters) <= 4


def test_tie_breaks():
    entrants = [Entrant(name, name, 1500) for name in "abcd"]
    win, draw = Result.FIRST_WINS, Result.DRAW
    rounds = [
        [Pairing((0, 1), win), Pairing((2, 3), draw)],
        [Pairing((2, 0), win), Pairing((1, 3), win)],
    ]
    assert [s[:6] for s in Tournament(1, System.SWISS, TERMS, 2, entrants, rounds).standings()] == [
        (1, "c", 1.5, 1, 1.5, 1.25),
        (2, "a", 1, 1.5, 2.5, 1),
        (3, "b", 1, 1, 1.5, 0.5),
        (4, "d", 0.5, 1.5, 2.5, 0.75),
    ]


def test_a_stored_tournament_still_reads():
    stored = """{"number":1,"system":"round_robin","swiss_rounds":1,"was_ended":false,
        "proposal":{"rules":{"width":15,"height":15,"connect":5,"rule":"renju"},"opening":"swap2",
            "time_control":{"minutes":5,"increment":3},"seat":null},
        "entrants":[{"id":"a","name":"ann","rating":1500,"late_points":0.5,"is_withdrawn":true}],
        "rounds":[[{"players":[0,1],"result":"0-1","was_played":true,"token":"t"}]]}"""
    assert json.decode(stored, type=Tournament) == Tournament(
        1,
        System.ROUND_ROBIN,
        Proposal(Rules(rule=Rule.RENJU), Opening.SWAP2, TimeControl(5, 3)),
        1,
        [Entrant("a", "ann", 1500, 0.5, True)],
        [[Pairing((0, 1), Result.SECOND_WINS, True, "t")]],
    )


def chat_of(club, name):
    said = (each for each in club.heard[name] if isinstance(each, m.Chatted))
    return [line.text for each in said for line in each.lines]


def test_chat_is_plain_limited_and_kept_from_players_until_their_game_ends(club):
    club.pair("ann", "ben", TERMS, "h8 h9")
    club.ask("cat", m.Say("\x1b[2Jtry\r\n\u202ei9\x9b"))
    assert chat_of(club, "dan") == ["[2Jtry i9"]
    assert chat_of(club, "ann") == chat_of(club, "guest") == []
    club.act("ben", "resign")
    assert chat_of(club, "ann") == ["[2Jtry i9"]
    assert refusal(club, "dan", m.Say("x" * 201)) == "TOO_LONG"
    assert [refusal(club, "dan", m.Say("hi")) for _ in range(6)] == [None] * 5 + ["TOO_FAST"]
    club.tick(10)
    assert refusal(club, "dan", m.Say("hi")) is None
