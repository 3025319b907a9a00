from itertools import pairwise
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.ai import Level, Limits, Reason, make_bot
from gomoku_app.ai.levels import LADDER, NAMES, find_level
from gomoku_app.game import Colour, GomokuError, Position, Record, Rules
from gomoku_app.text.ai import reason_phrase
from tests.support.boards import any_game, played, point

CHAIN_LEVELS = (Level.BEGINNER, Level.CASUAL, Level.CLASSIC)
TIC_TAC_TOE = Rules(3, 3, 3)
QUICK = Limits(nodes=2_000)


def decide(bot, position):
    return bot.decide(position, Limits(), Event())


@pytest.mark.parametrize("colour", Colour)
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(CHAIN_LEVELS)))
def test_each_level_beats_the_one_below(weaker, stronger, colour):
    wins = 0
    for seed in range(6):
        bots = {colour: make_bot(stronger, seed), colour.other: make_bot(weaker, seed)}
        position = Position.empty(Rules())
        while not position.outcome:
            position = position.play(decide(bots[position.to_move], position).move)
        wins += position.outcome.winner is colour
    assert wins >= 5


@given(any_game(), st.sampled_from(CHAIN_LEVELS), st.integers())
def test_moves_are_legal_and_a_seed_repeats(game, level, seed):
    rules, moves = game
    position = Record.of_moves(Position.empty(rules), moves[:-1]).final_position()
    decision = decide(make_bot(level, seed), position)
    assert decision.move in position.legal_points()
    assert decision.line[0] == decision.move
    assert decision == decide(make_bot(level, seed), position)


@pytest.mark.parametrize("colour", Colour)
def test_classic_never_loses_at_tic_tac_toe(colour):
    bot, stack = make_bot("classic", 0), [Position.empty(TIC_TAC_TOE)]
    while stack:
        position = stack.pop()
        if position.outcome:
            assert position.outcome.winner is not colour.other
        elif position.to_move is colour:
            stack.append(position.play(decide(bot, position).move))
        else:
            stack.extend(map(position.play, position.legal_points()))


@pytest.mark.parametrize("level", range(1, 21))
def test_every_level_takes_a_five_and_blocks_one(level):
    for seed in range(3):
        bot = make_bot(level, seed)
        four = "a1 h8 b2 i8 c3 j8 d4"
        assert bot.decide(played(f"{four} k8"), QUICK, Event()).move == point("e5")
        assert bot.decide(played(four), QUICK, Event()).move == point("e5")


@pytest.mark.parametrize("level", range(1, 21))
def test_every_level_answers_the_centre_closely_and_in_more_than_one_way(level):
    limits = QUICK if level > 16 else Limits()
    replies = {
        make_bot(level, seed).decide(played("h8"), limits, Event()).move for seed in range(8)
    }
    assert len(replies) > 1
    assert all(reply.distance(point("h8")) <= 2 for reply in replies)


def test_a_name_is_one_number_and_the_ratings_rise():
    assert [find_level(name).number for name in Level] == list(NAMES)
    assert find_level(" Level 7") is find_level(7) is LADDER[6]
    assert all(low.rating < high.rating for low, high in pairwise(LADDER))
    for wrong in (0, 21, "grandmaster"):
        with pytest.raises(ValueError, match="not a valid Level"):
            make_bot(wrong)


def test_a_finished_game_is_refused():
    with pytest.raises(GomokuError, match="game_over"):
        decide(make_bot("classic"), played("a1 b1 a2 b2 a3", TIC_TAC_TOE))


def test_the_words_are_short_and_suit_the_line_length():
    assert all(len(level.sees) <= 40 for level in LADDER)
    for reason in Reason:
        assert all(len(reason_phrase(reason, Rules(connect=n))) <= 45 for n in range(3, 7))
        assert not {"four", "fours", "five"} & set(reason_phrase(reason, TIC_TAC_TOE).split())
