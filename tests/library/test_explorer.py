import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event

import pytest

from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form, symmetries
from gomoku_app.library import indexing
from gomoku_app.library.entries import row_for
from gomoku_app.library.explorer import Played, games_at, moves_played, ply_of, selection
from gomoku_app.library.library import Library
from gomoku_app.library.listing import ids_of
from gomoku_app.library.positions import Keys
from gomoku_app.records import read
from gomoku_app.text.filter import GameFilter
from tests.support.boards import played, point


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "games.db")) as opened:
        yield opened


def row(text):
    return row_for(read(text).records[0])


def explored(library, position, among=None):
    indexing.update_index(library, float, Event())
    return moves_played(library, position, among)


def shape(position):
    return normal_form(*map(position.stones.of, Colour), position.rules)


def test_another_order_or_orientation_is_the_same_position(library):
    games = ["Result: 1-0\nh8 h9 j8 i9 g9", "Result: 0-1\nj8 i9 h8 h9 g9", "h8 g8 h10 g9 g7"]
    library.add(map(row, [*games, "h8 h9 j8 i9", "h8 h9 j8 i10 g9"]))
    position = played("h8 h9 j8 i9")
    assert explored(library, position) == [
        Played(point("g9"), 3, 1, 0, 1),
        Played(None, 1, 0, 0, 0),
    ]
    assert [entry.id for entry in games_at(library, position, None, 3)] == [4, 3, 2]
    assert explored(library, position, selection([2])) == [Played(point("g9"), 1, 0, 0, 1)]
    assert ply_of(position, library.record(3)[0]) == 4


def test_results_are_those_of_the_side_that_moves(library):
    library.add([row("h8 h9 1-0")])
    (whites_move,) = explored(library, played("h8"))
    assert (whites_move.won, whites_move.lost) == (0, 1)


@pytest.mark.parametrize("rules", [Rules(5, 5, 5), Rules(6, 4, 5)])
def test_it_agrees_with_replaying_every_game(library, rules):
    rng, start = Random(1), Position.empty(rules)
    games = [rng.sample(list(rules.points()), 4) for _ in range(150)]
    library.add(row_for(Record.of_moves(start, game)) for game in games)
    for game, ply in zip(games[:12], [0, 1, 2, 3] * 3, strict=True):
        position = play_all(start, map(rng.choice(symmetries(rules)), game[:ply]))
        same = [g for g in games if shape(play_all(start, g[:ply])) == shape(position)]
        found = Counter()
        for each in explored(library, position):
            found[shape(position.play(each.move))] += each.games
        assert found == Counter(shape(play_all(start, g[: ply + 1])) for g in same)


def test_it_follows_edits_and_deletions(library):
    slot = library.save(row("h8 h9"))
    assert [each.games for each in explored(library, played("h8"))] == [1]
    slot = library.save(row("h8 j10"), library.save(row("h8 i9"), slot))
    [only] = explored(library, played("h8"))
    assert (only.games, only.move.distance(point("h8"))) == (1, 2)
    library.delete(slot.id)
    assert explored(library, played("")) == library.read("SELECT * FROM positions") == []


def test_a_game_that_changes_while_it_is_indexed_is_done_again(library):
    slots = [library.save(row("h8 h9"))]

    def edit(_share):
        if slots:
            library.save(row("a1"), slots.pop())

    indexing.update_index(library, edit, Event())
    assert moves_played(library, played("h8")) == []
    assert moves_played(library, played("a1")) == [Played(None, 1, 0, 0, 0)]


def test_a_stopped_update_keeps_what_it_did(library, monkeypatch):
    monkeypatch.setattr(indexing, "_BATCH", 2)
    library.add([row("h8 h9")] * 5)
    stop = Event()
    indexing.update_index(library, lambda share: share > 0.5 and stop.set(), stop)
    assert (indexing.backlog(library), moves_played(library, played("h8"))[0].games) == (3, 2)
    assert explored(library, played("h8"))[0].games == 5


def test_a_version_1_library_is_indexed_and_its_openings_are_named(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("library-version-1.db"), tmp_path))
    with closing(Library(path)) as old:
        assert indexing.backlog(old) == old.count()
        indexing.update_index(old, float, Event())
        for entry in old.entries():
            record = old.record(entry.id)[0]
            assert entry in games_at(old, record.start, None, 100)
            assert entry.opening == row_for(record)["opening"]


def matching(library, words):
    return ids_of(library, GameFilter(library).condition(words))


def test_stored_keys_do_not_change():
    assert Keys.of(played("h8 h9 i9")).key == 34511175209434


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("heron", [2, 1]),
        ("white:HERON", [2]),
        ("renju", [1]),
        ("2019-2021", [1]),
        ("2022-", [2]),
        ("2024-03", [2]),
        ("d1", []),
        ("D11", [2]),
        ("kagetsu otter", [1]),
    ],
)
def test_the_filter(library, words, ids):
    first = "Black: heron\nWhite: otter\nDate: 2019-05-01\nRule: renju\nh8 h9 i9"
    library.add(map(row, [first, "Black: wren\nWhite: heron\nDate: 2024-03-01\nh8 h9 h6", "a1"]))
    assert matching(library, words) == ids


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("black:Ann", ["Ann", "Ann (1419)"]),
        ("black: ann", ["Ann", "Ann (1419)"]),
        ("ANN", ["Ann", "Ann (1419)"]),
        ("black:an", ["Ann", "Anna", "Joanne", "Ann Lee", "Ann Leeson", "Ann (1419)"]),
        ("black:Ann Lee freestyle", ["Ann Lee"]),
        ('"Ann Lee"', ["Ann Lee"]),
        ("black:Jo", []),  # Jo has only played White.
        ("jo anna", ["Anna"]),
    ],
)
def test_a_whole_name_finds_that_player_alone(library, words, names):
    players = ["Ann", "Anna", "Joanne", "Ann Lee", "Ann Leeson", "Ann (1419)"]
    library.add(row(f"Black: {name}\nWhite: Jo\nh8") for name in reversed(players))
    assert [library.record(game)[0].black for game in matching(library, words)] == names


@pytest.mark.parametrize(
    ("words", "ids"),
    [("open", [2, 1]), ("event:Club Open", [1]), ("event:ЧЕМП", [3]), ("' OR 1 --%", [])],
)
def test_events_are_found(library, words, ids):
    events = ["Club Open", "Club Open 2024", "Чемпионат"]
    library.add(row(f"(;EV[{event}];B[hh])") for event in events)
    assert matching(library, words) == ids


@pytest.mark.parametrize(
    ("text", "is_plain"),
    [
        ("h8 h9 i9 g7 a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3", True),
        (r"(;SZ[7:9]C[;B[aa\]];B[dd];W[de])", True),
        ("(;C[No moves])", True),
        ("(;AB[aa];B[hh])", False),
        ("(;B[hh];B[aa];W[bb])", False),
        ("(;B[hh](;W[aa])(;W[bb]))", False),
    ],
)
def test_the_quick_way_to_index_agrees_with_the_full_one(text, is_plain):
    game = row(text)
    quick = indexing._indexed_plain(game["sgf"], game["width"], game["height"], game["connect"])
    assert quick == (indexing._indexed(game["sgf"]) if is_plain else None)
