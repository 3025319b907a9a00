import re
from contextlib import closing
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gomoku_app.game import GomokuError, Point, Position, Record, Rules
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.lobby.library import VisitorLibrary
from gomoku_app.lobby.lobby import Lobby
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Request
from gomoku_app.server import names
from gomoku_app.server.limits import HostLimits, TokenBucket
from gomoku_app.server.store import Store
from gomoku_app.text import explain, plain
from tests.support.hosting import until


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path, HostLimits(max_keys=2), print)
    yield store
    await store.close()


@pytest.mark.parametrize("twin", ["alice", "ALICE", "a1ice", "aIice", "al.ice", "аlice", "ａlice"])
async def test_a_name_cannot_pass_for_another_keys(store, twin):
    assert store.admit("a", "alice").name == "alice"
    assert store.admit("b", twin).name.endswith("#2")
    assert store.admit("a", "alice").name == "alice"


async def test_a_tag_cannot_be_typed_and_is_never_cut_off(store):
    assert store.admit("a", "bob#2").name == "bob2"
    assert store.admit("b", "五子棋五子棋五子棋").name == "五子棋五#2"
    assert store.admit(None, "a" * 200).name == "aaaaaaaaa~1"


async def test_one_key_cannot_take_every_name(store):
    taken = [store.admit("a", name).name for name in ("ann", "ben", "cat", "dan", "You")]
    assert taken == ["ann", "ben", "cat", "dan#1", "You#1"]
    assert store.admit("b", "dan").name == "dan"


async def test_keys_beyond_the_limit_are_guests(store):
    assert [store.admit(key, key).is_guest for key in "abca"] == [False, False, True, False]


@pytest.mark.parametrize("is_aborted", [False, True])
async def test_a_game_that_has_ended_is_not_taken_up_again(store, is_aborted):
    lobby, people = Lobby(store, 120, lambda: 0, Random(1)), [store.admit(k, k) for k in "ab"]
    for person in people:
        lobby.arrive(person)
    lobby.offer(people[0], Proposal(Rules(), seat=Seat.FIRST))
    lobby.accept(people[1], lobby.view().offers[0].id)
    view = lobby.table_view(people[0])
    lobby.act(people[0], view.id, Point(7, 7), view.state.turn_id)
    assert len(store.games()) == 1
    if is_aborted:
        lobby.abort(people[1], view.id)
    else:
        lobby.act(people[1], view.id, Request.RESIGN, 0)
    await until(lambda: not store.games())
    for person in people:
        with closing(Library(store.home_of(person) / "games.db")) as library:
            assert library.count() == (0 if is_aborted else 1)


@given(st.text())
def test_any_name_becomes_short_and_plain(asked):
    name = names.tidy(asked)
    assert 0 < cell_len(name) <= names.WIDTH
    assert name == plain(name)
    assert re.fullmatch(r"[\w.-]+", name)


def test_a_library_is_bounded_in_games_and_in_size(tmp_path):
    row = row_for(Record(Position.empty(Rules())))
    with closing(VisitorLibrary(tmp_path / "games.db", 2, 1)) as library:
        slot = library.save(row)
        for too_much in ([row, row], [row | {"sgf": bytes(1_100_000)}]):
            with pytest.raises(GomokuError) as refusal:
                library.add(too_much)
            assert "up to 2 games, or 1 MB" in explain(refusal.value)
        library.save(row)
        library.save(row, slot)
        assert library.count() == 2


def test_a_library_is_full_before_a_game_is_refused_for_its_size(tmp_path):
    row = row_for(Record(Position.empty(Rules()))) | {"sgf": bytes(20_000)}
    with closing(VisitorLibrary(tmp_path / "games.db", 1000, 1)) as library:
        while not library.is_full():
            library.save(row)
        assert 30 < library.count() < 50


def test_by_default_a_library_holds_ten_years_of_a_regulars_games():
    limits, games = HostLimits(), 2 * 3653
    assert limits.max_games > 2 * games
    assert limits.library_mb * 1_000_000 > limits.max_games * 8_000


def test_the_meter_allows_a_burst_and_then_its_rate():
    now = [0]
    meter = TokenBucket(1000, lambda: now[0])
    now[0] = 500
    assert meter.allows(1000)
    now[0] += 1
    assert meter.allows(100)
    assert not meter.allows(1)
