"""A host's folder as version 1 left it when it was killed. It must always open whole."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_app.config.settings_file import load_settings
from gomoku_app.game import Rule
from gomoku_app.library.library import Library
from gomoku_app.lobby.views import Person
from gomoku_app.play.seat import Seat
from tests.support.boards import moves
from tests.support.hosting import until

# The ids of their keys. The second alice came with another key than the first.
ALICE = "75344e0a4d9430dd0d9d314b0fe49a0871bbf9d3ce31b5f3755590ae6890c676"
SECOND_ALICE = "86238e084255ec94ce0bce9cc74528cb7616dda9afa2cc664de0c93263f7192b"
BOB = "c8ec3dfe576590efeca2f989addd56e13700e310777c70c76d46d842783a7a8c"
ERIN = "fdcb85d11190ee7df6bdc841a705e04a70818ce21a558f7cc1f7780449427a68"


@pytest.fixture
async def host(hosting, home):
    archive = Path(__file__).with_name("server-version-1.tar.gz")
    shutil.unpack_archive(archive, home, filter="data")
    return (await hosting()).host


def games_of(host, key_id):
    with closing(Library(host.store.home_of(Person(key_id, "")) / "games.db")) as library:
        return [(e.black, e.white, e.moves, e.winner) for e in library.entries()]


async def test_the_host_key_the_names_and_the_settings_stay(host):
    assert host.key.get_fingerprint() == "SHA256:BJYmcJCC7ZLrOB5bzkEtD7ZidtqAV2D4mfgCchbqsxc"
    asking = (SECOND_ALICE, "a new key", ALICE)
    people = [host.store.admit(key_id, "alice") for key_id in asking]
    assert [person.name for person in people] == ["alice#4", "alice#6", "alice"]
    settings, warnings = load_settings(host.store.home_of(people[-1]) / "settings.toml")
    assert (str(settings.clock), list(warnings)) == ("5+3", [])


async def test_the_libraries_stay_and_a_game_with_a_guest_joins_them(host):
    assert games_of(host, BOB) == [("alice", "bob", 9, "black")]
    assert [moves for _, _, moves, _ in games_of(host, ALICE)] == [9, 2]
    await until(lambda: games_of(host, ERIN) == [("erin", "gus~1", 1, None)])


async def test_the_games_in_progress_stay(host):
    games = {tuple(p.name for p in people): state for _, people, state in host.store.games()}
    timed, swap2 = games["bob", "alice"], games["carol", "alice#4"]
    assert (list(timed.moves), timed.to_act) == (moves("c3 d4"), Seat.FIRST)
    assert 300 < timed.clock.left(Seat.SECOND, 0) <= 303
    assert (list(swap2.moves), swap2.rules.rule) == (moves("h8 h9 j10"), Rule.RENJU)
    assert (swap2.to_act, len(swap2.turn.choices)) == (Seat.SECOND, 3)
