from itertools import pairwise
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_app.ai import Level, Limits, Reason, make_bot
from gomoku_app.game import Colour, GomokuError, Position, Record, Rules
from gomoku_app.text.ai import level_suits, reason_phrase
from tests.support.boards import any_game, played

CHAIN_LEVELS = (Level.BEGINNER, Level.CASUAL, Level.CLASSIC)
TIC_TAC_TOE = Rules(3, 3, 3)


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


def test_a_finished_game_is_refused():
    with pytest.raises(GomokuError, match="game_over"):
        decide(make_bot("classic"), played("a1 b1 a2 b2 a3", TIC_TAC_TOE))


def test_the_words_are_short_and_suit_the_line_length():
    assert all(len(level_suits(level)) <= 40 for level in Level)
    for reason in Reason:
        assert all(len(reason_phrase(reason, Rules(connect=n))) <= 45 for n in range(3, 7))
        assert not {"four", "fours", "five"} & set(reason_phrase(reason, TIC_TAC_TOE).split())
