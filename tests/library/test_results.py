import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from gomoku_app.game import Rules
from gomoku_app.library.library import Library
from gomoku_app.library.results import Unrated, why_unrated
from gomoku_app.library.working_copy import row_of, unfinished_game
from gomoku_app.play.actions import act
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Request
from gomoku_app.play.terms import Player
from tests.support.driving import YOU_FIRST, state_of

MOVES = "h8 a1 i8 a3 j8 a5 k8 a7 l8"
WON = state_of(MOVES, Rules(), YOU_FIRST)
UNFINISHED = state_of(MOVES[:-3], Rules(), YOU_FIRST)


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "games.db")) as library:
        yield library


def save(library, state, slot=None):
    return library.save(row_of(state, "2026-01-01", 0), slot)


def test_a_finished_game_against_a_level_counts(library):
    for state in (WON, UNFINISHED, state_of(MOVES, Rules(), YOU_FIRST[::-1])):
        save(library, state)
    assert [result[2:] for result in library.results()] == [("classic", 1, 1), ("classic", 0, -1)]


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (replace(WON, aids=frozenset([Request.HINT])), Unrated.HELP),
        (replace(WON, aids=frozenset([Request.UNDO])), Unrated.UNDO),
        (replace(WON, is_off_strength=True), Unrated.STRENGTH),
        (state_of(MOVES, Rules(), YOU_FIRST, is_practice=True), Unrated.START),
        (state_of(MOVES, Rules()), Unrated.OPPONENT),
        (state_of(MOVES, Rules(), (Player(), Player(bot="rapfi"))), Unrated.OPPONENT),
        (state_of(MOVES, Rules(12, 15), YOU_FIRST), Unrated.BOARD),
        (state_of("a1 b1 a2 b2 a3 b3 a4", Rules(15, 15, 4), YOU_FIRST), Unrated.BOARD),
    ],
)
def test_these_do_not_count_and_say_why(state, reason, library):
    save(library, state)
    assert (why_unrated(state), library.results()) == (reason, [])


def test_a_game_that_is_finished_in_two_windows_counts_once(library):
    save(library, UNFINISHED)
    for state, _date, slot in [unfinished_game(library, None) for _window in range(2)]:
        save(library, act(state, Seat(0), Request.RESIGN, 0), slot)
    assert (library.count(), len(library.results())) == (2, 1)


def test_a_result_stands_when_its_game_is_deleted(library):
    library.delete(save(library, WON).id)
    assert (library.count(), len(library.results())) == (0, 1)


def test_the_unhelped_games_of_a_version_1_library_count(tmp_path):
    path = shutil.copy(Path(__file__).with_name("library-version-1.db"), tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        columns = "saved_at + 1, date, black, white, width, height, connect, rule, moves, winner"
        rest = "bot, you, '', unfinished, stones, match, sgf"
        database.execute(
            f"INSERT INTO games SELECT 9, 1, {columns}, {rest} FROM games WHERE aids > ''"
        )
    with closing(Library(Path(path))) as library:
        assert [result[1:] for result in library.results()] == [("2026-12-25", "classic", 1, 1)]
