"""A host's folder as each release left it when it was killed. It must always open whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_app.config.settings_file import load_settings
from gomoku_app.game import GomokuError, Rule
from gomoku_app.library.library import Library
from gomoku_app.lobby.views import Person
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Offer, Request
from gomoku_app.server.database import MIGRATIONS, FolderProblem, HostDatabase
from tests.support.boards import moves
from tests.support.hosting import until

HOST_KEYS = {
    1: "SHA256:BJYmcJCC7ZLrOB5bzkEtD7ZidtqAV2D4mfgCchbqsxc",
    2: "SHA256:cu+9pWj/t1L53b1M0BsiEWxoyQNNPbknUx7659n9NaY",
    3: "SHA256:35BE2xuHJCljbGNoYvUH+LRBQYonb27XkFw03EzXkK8",
}
# How the ids of the keys begin: alice, someone else who asked for her name, bob and erin.
KEY_IDS = {
    1: "75344e 86238e c8ec3d fdcb85",
    2: "edd2f4 db7c18 68b6b0 e9cb4a",
    3: "a8f40a eeefd7 2e29d4 61a179",
}


def unpack(version, home):
    archive = Path(__file__).with_name(f"server-version-{version}.tar.gz")
    shutil.unpack_archive(archive, home, filter="data")
    return home / "server"


def games_in(folder):
    with closing(Library(folder / "games.db")) as library:
        return [(e.black, e.white, e.moves, e.winner) for e in library.entries()]


@pytest.mark.parametrize("version", HOST_KEYS)
async def test_a_released_folder_opens_whole(hosting, home, version):
    visitors = unpack(version, home) / "visitors"
    alice, twin, bob, erin = (next(visitors.glob(f"{s}*")) for s in KEY_IDS[version].split())
    host = (await hosting()).host

    assert host.key.get_fingerprint() == HOST_KEYS[version]
    names = [host.store.admit(key, "alice").name for key in (twin.name, "a new key", alice.name)]
    assert names == ["alice#4", "alice#6" if version == 1 else "alice#5", "alice"]
    settings, warnings = load_settings(alice / "settings.toml")
    assert (str(settings.clock), list(warnings)) == ("5+3", [])

    assert games_in(bob) == [("alice", "bob", 9, "black")]
    assert [moves for _, _, moves, _ in games_in(alice)] == [9, 2]
    await until(lambda: games_in(erin) == [("erin", "gus~1", 1, None)])  # A guest cannot return.

    games = {game.people: game.state for game in host.store.games()}
    timed = games[Person(bob.name, "bob"), Person(alice.name, "alice")]
    assert (list(timed.moves), timed.to_act) == (moves("c3 d4"), Seat.FIRST)
    assert 290 < timed.clock.left(Seat.SECOND, 0) <= 303
    if version == 1:
        (swap2,) = (state for people, state in games.items() if people[1].name == "alice#4")
        assert (list(swap2.moves), swap2.rules.rule) == (moves("h8 h9 j10"), Rule.RENJU)
        assert (swap2.to_act, len(swap2.turn.choices)) == (Seat.SECOND, 3)
    else:
        assert timed.offer == Offer(Seat.SECOND, Request.DRAW)


def change(folder, statement):
    with closing(sqlite3.connect(folder / "host.db", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("column", ["people", "match"])
def test_a_damaged_game_costs_no_other(home, caplog, column):
    folder = unpack(3, home)
    change(folder, f"UPDATE games SET {column} = '[[' WHERE people LIKE '%erin%'")
    with closing(HostDatabase(folder)) as database:
        assert [game.people[0].name for game in database.games()] == ["bob"]
    assert "is damaged" in caplog.text


def test_a_folder_from_a_later_release_is_left_alone(home):
    folder = unpack(3, home)
    change(folder, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = (folder / "host.db").read_bytes()
    with pytest.raises(GomokuError) as refusal:
        HostDatabase(folder)
    assert refusal.value.problem is FolderProblem.NEWER
    assert (folder / "host.db").read_bytes() == before


def test_a_running_host_keeps_out_another_but_not_a_reader(home):
    with closing(HostDatabase(folder := unpack(3, home))):
        with pytest.raises(GomokuError) as refusal:
            HostDatabase(folder)
        assert refusal.value.problem is FolderProblem.ALREADY_RUNNING
        assert change(folder, "SELECT count(*) FROM keys") == [(4,)]
    HostDatabase(folder).close()
