import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from gomoku_app.ai.levels import LADDER, first_move_worth
from gomoku_app.coach.rating import History, Rating
from gomoku_app.game import Rules
from gomoku_app.library.entries import Result
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.play.state import Request
from gomoku_app.play.terms import Player
from tests.support.driving import YOU_FIRST, state_of

WON = "h8 a1 i8 a3 j8 a5 k8 a7 l8"
CLASSIC = LADDER[8]


def history(level, *scores):
    return History.of(Result(n, "", level.id, score, 0) for n, score in enumerate(scores))


def saved(state, path):
    with closing(Library(path)) as library:
        library.save(row_of(state, "2026-01-01", 0))
        return [result[2:] for result in library.results()]


def test_a_win_raises_it_a_loss_lowers_it_and_both_make_it_surer():
    start = Rating(CLASSIC.rating, 200)
    won, drawn, lost = (start.after_game(CLASSIC, score, 0) for score in (1, 0.5, 0))
    assert lost.value < drawn.value == start.value < won.value
    assert all(each.deviation < start.deviation for each in (won, drawn, lost))


def test_a_win_without_the_first_move_counts_for_more():
    first, second = (Rating(1400, 100).after_game(CLASSIC, 1, side) for side in (1, -1))
    assert second.value > first.value


def test_auto_finds_a_player_to_within_a_level_in_six_games():
    """The players win as often as the ladder's ratings say."""
    rng, misses = Random(1), []
    for player in LADDER * 20:
        rating = Rating()
        for _game in range(6):
            lead = player.rating + first_move_worth(rating.level) - rating.level.rating
            has_won = rng.random() < 1 / (1 + 10 ** (-lead / 400))
            rating = rating.after_game(rating.level, float(has_won), 1)
        misses.append(abs(rating.level.number - player.number))
    assert sum(miss <= 1 for miss in misses) > 0.7 * len(misses)


def test_the_next_level_is_offered_after_wins_and_an_easier_one_after_losses():
    assert history(CLASSIC, 1, 1).change_by(1).next_level is LADDER[9]
    assert history(CLASSIC, 1, 0).change_by(1).next_level is None
    assert history(CLASSIC, 0, 0).change_by(1).next_level.number < CLASSIC.number
    assert history(CLASSIC, 1, 1).change_by(0) is None


def test_one_win_over_the_weakest_level_does_not_make_a_club_player():
    assert history(LADDER[0], 1).rating.level.number < CLASSIC.number


def test_a_finished_game_against_a_level_counts(tmp_path):
    assert saved(state_of(WON, Rules(), YOU_FIRST), tmp_path / "a.db") == [("classic", 1, 1)]
    assert saved(state_of(WON, Rules(), YOU_FIRST[::-1]), tmp_path / "b.db") == [("classic", 0, -1)]


@pytest.mark.parametrize(
    "state",
    [
        replace(state_of(WON, Rules(), YOU_FIRST), aids=frozenset([Request.HINT])),
        state_of(WON, Rules(), YOU_FIRST, is_practice=True),
        state_of(WON, Rules(), (Player("Player 1"), Player("Player 2"))),
        state_of(WON[:-3], Rules(), YOU_FIRST),
        state_of("a1 b1 a2 b2 a3", Rules(3, 3, 3), YOU_FIRST),
    ],
    ids=["hint", "played on", "two people", "unfinished", "tic-tac-toe"],
)
def test_these_do_not(state, tmp_path):
    assert saved(state, tmp_path / "games.db") == []


def test_a_loss_stands_when_its_game_is_deleted(tmp_path):
    with closing(Library(tmp_path / "games.db")) as library:
        library.delete(library.save(row_of(state_of(WON, Rules(), YOU_FIRST[::-1]), "", 0)).id)
        assert (library.count(), len(library.results())) == (0, 1)


def test_the_unhelped_games_of_a_version_1_library_count(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "library/library-version-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        columns = "saved_at + 1, date, black, white, width, height, connect, rule, moves, winner"
        rest = "bot, you, '', unfinished, stones, match, sgf"
        database.execute(
            f"INSERT INTO games SELECT 9, 1, {columns}, {rest} FROM games WHERE aids > ''"
        )
    with closing(Library(Path(path))) as library:
        assert library.results() == [Result(9, "2026-12-25", "classic", 1, 1)]
