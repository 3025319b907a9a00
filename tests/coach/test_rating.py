from random import Random

import pytest

from gomoku_app.ai.levels import LADDER, first_move_worth
from gomoku_app.coach.rating import NEWCOMER, History
from gomoku_app.library.results import Result

BEGINNER, CLASSIC, MASTER = LADDER[0], LADDER[8], LADDER[19]


def history(level, *scores):
    return History.of(Result(str(n), "", level.id, score, 0) for n, score in enumerate(scores))


def test_a_loss_never_raises_the_rating_and_a_win_never_lowers_it():
    rng = Random(1)
    for _player in range(30):
        belief = NEWCOMER
        for _game in range(40):
            level, score = rng.choice([BEGINNER, MASTER, *LADDER]), rng.choice([0, 1])
            after = belief.after_game(level, score, rng.choice([-1, 0, 1]))
            change, belief = after.rating.value - belief.rating.value, after
            assert change >= 0 if score else change <= 0


def test_a_draw_lies_between_a_loss_and_a_win():
    lost, drawn, won = (history(CLASSIC, 1, 0, score).rating.value for score in (0, 0.5, 1))
    assert lost < drawn < won


def test_losing_to_master_leaves_a_newcomer_low_and_unplaced():
    rating = history(MASTER, *[0] * 8).rating
    assert rating.value <= NEWCOMER.rating.value < 600
    assert not rating.is_placed


def test_even_games_place_a_player_but_never_fewer_than_five():
    ratings = history(LADDER[2], 1, 0, 1, 0, 1, 0).ratings
    assert [rating.is_placed for rating in ratings] == [False] * 4 + [True] * 2
    assert ratings[-1].level is LADDER[2]


def test_a_win_without_the_first_move_counts_for_more():
    first, second = (NEWCOMER.after_game(CLASSIC, 1, side).rating for side in (1, -1))
    assert second.value > first.value


@pytest.mark.parametrize("first_opponent", [BEGINNER, CLASSIC, MASTER], ids=lambda level: level.id)
def test_after_ten_games_auto_is_within_a_level_nine_times_in_ten(first_opponent):
    """The players win as often as the ladder's ratings say."""
    rng, misses = Random(1), []
    for player in LADDER * 20:
        belief, level = NEWCOMER, first_opponent
        for _game in range(10):
            lead = player.rating + first_move_worth(level) - level.rating
            has_won = rng.random() < 1 / (1 + 10 ** (-lead / 400))
            belief = belief.after_game(level, float(has_won), 1)
            level = belief.rating.auto_level(1)
        misses.append(abs(level.number - player.number))
    assert sum(miss <= 1 for miss in misses) >= 0.9 * len(misses)


def test_the_next_level_is_offered_after_wins_and_an_easier_one_after_losses():
    assert history(CLASSIC, 1, 1).change_by("1").next_level is LADDER[10]
    assert history(CLASSIC, 1, 0).change_by("1").next_level is None
    assert history(CLASSIC, 0, 0).change_by("1").next_level.number < CLASSIC.number
    assert history(CLASSIC, 1, 1).change_by("0") is None
