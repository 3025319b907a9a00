from random import Random

import pytest

from gomoku_app.game import PASS, Colour, GomokuError, Point, Rule, Rules
from gomoku_app.library.working_copy import record_of
from gomoku_app.play import saved
from gomoku_app.play.actions import act
from gomoku_app.play.opening_record import opening_of
from gomoku_app.play.openings import Opening, OpeningProblem
from gomoku_app.play.phases import Choice, Task
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Request
from gomoku_app.play.terms import TimeControl
from gomoku_app.play.turn import TurnProblem
from gomoku_app.records import read, write
from tests.support.boards import moves
from tests.support.driving import state_of

RENJU = Rules(rule=Rule.RENJU)
TEN = "a1 a2 a3 a4 a5 a6 a7 a8 a9 o15"
TARAGUCHI_FOUR = "h8 white i9 black j8 white e5"


def after(opening, steps="", **terms):
    return state_of(steps, RENJU, opening=Opening(opening), **terms)


@pytest.mark.parametrize(
    ("opening", "steps", "seats", "stones", "black"),
    [
        ("rif", "h8 h9 i9 white g7 j10 i8 i8 a1", "000110011", "h8 h9 i9 g7 i8 a1", 0),
        ("rif", "h8 h9 i9 black g7 j10 i8 j10", "00010110", "h8 h9 i9 g7 j10", 1),
        ("yamaguchi", "h8 h9 i9 offer_1 black g7 j10 a1", "00001010", "h8 h9 i9 g7 j10 a1", 1),
        ("soosyrv-8", "h8 i9 f6 black a1 offer_2 white b3 b4 b4", "0001001001", None, 0),
        ("taraguchi-10", "h8 black i9 white j8 white e5 white l4 black", "0101011010", None, 0),
        (
            "taraguchi-10",
            f"{TARAGUCHI_FOUR} offer_10 {TEN} a5",
            "0110011" + "0" * 11 + "1",
            None,
            0,
        ),
        ("pro", "h8 a1 h11 h9", "0101", "h8 a1 h11 h9", 0),
        ("long-pro", "h8 h9 h12", "010", "h8 h9 h12", 0),
        ("swap", "a1 a2 o9 black b2", "00010", "a1 a2 o9 b2", 1),
        ("swap1", "c3 white h8", "011", "c3 h8", 0),
    ],
)
def test_who_takes_each_step(opening, steps, seats, stones, black):
    state = after(opening, steps)
    assert "".join(str(turn.seat.value) for turn in state.turns[:-1]) == seats
    assert state.turn.black is Seat(black)
    assert not state.turn.is_opening
    assert stones is None or state.moves == moves(stones)


@pytest.mark.parametrize(
    ("opening", "steps", "problem"),
    [
        ("rif", "h9", TurnProblem.NOT_THE_CENTRE),
        ("rif", "h8 h10", TurnProblem.OUTSIDE_ZONE),
        ("soosyrv-8", "h8 h9 k8", TurnProblem.OUTSIDE_ZONE),
        ("taraguchi-10", "h8 white i9 black j8 white d4", TurnProblem.OUTSIDE_ZONE),
        ("taraguchi-10", f"{TARAGUCHI_FOUR} black m8", TurnProblem.OUTSIDE_ZONE),
        ("taraguchi-10", "h8 i9", TurnProblem.CHOOSE_FIRST),
        ("soosyrv-8", "h8 h9 i9 white g7 offer_10", TurnProblem.NOTHING_TO_CHOOSE),
        ("pro", "h8 h9 j10", TurnProblem.INSIDE_ZONE),
        ("long-pro", "h8 h9 k8", TurnProblem.INSIDE_ZONE),
        ("pro", "h8 pass", TurnProblem.NO_PASS_IN_OPENING),
        ("rif", "h8 h9 i9 white g7 j10 i8 i8 pass", TurnProblem.NO_PASS_IN_OPENING),
        ("rif", "h8 h9 i9 white g7 j10 j10", TurnProblem.OFFERED),
        ("rif", "h8 h9 i9 white g7 j10 i8 a1", TurnProblem.NOT_OFFERED),
        ("rif", "h8 h9 h6 white h10 g7 i7", TurnProblem.SYMMETRIC),
        # A half turn about the stones' own centre, which is not the board's.
        ("rif", "h8 h9 i9 white i8 g7 j10", TurnProblem.SYMMETRIC),
    ],
)
def test_what_is_refused(opening, steps, problem):
    with pytest.raises(GomokuError) as caught:
        after(opening, steps)
    assert caught.value.problem is problem


def test_a_reflection_that_changes_the_colours_makes_no_offers_alike():
    assert after("rif", "h8 h9 i9 white i8 g7 j7").turn.task is Task.KEEP


@pytest.mark.parametrize(
    ("opening", "rules", "problem"),
    [
        ("rif", Rules(), OpeningProblem.NEEDS_RENJU),
        ("pro", Rules(7, 15), OpeningProblem.NEEDS_ROOM),
    ],
)
def test_a_rule_refuses_a_game_that_it_does_not_suit(opening, rules, problem):
    with pytest.raises(GomokuError) as caught:
        Opening(opening).check(rules)
    assert caught.value.problem is problem


@pytest.mark.parametrize("opening", list(Opening)[1:])
def test_random_actions_end_the_opening_and_survive_undo_saving_and_sgf(opening):
    rng = Random(str(opening))
    near = [point for point in RENJU.points() if point.distance(RENJU.centre) <= 5]
    for _game in range(6):
        state = after(opening, time_control=TimeControl(5, 3))
        for _try in range(20_000):
            if not state.turn.phase:
                break
            seat, before = state.to_act, state
            step = rng.choice(rng.choice([list(Choice), near, near, [PASS, *state.turn.offers]]))
            with pytest.raises(GomokuError):
                act(state, seat.other, step, 0)
            try:
                state = act(state, seat, step, 0)
            except GomokuError:
                continue
            undone = act(state, seat, Request.UNDO, 0)
            assert undone.turns == before.turns
            assert act(undone, seat, Request.REDO, 0).turns == state.turns
            assert saved.load(saved.dump(state, 0)).turns == state.turns
        black, white = (state.position.stones.of(colour) for colour in Colour)
        assert not state.turn.phase
        assert (set(state.moves[::2]), set(state.moves[1::2])) == (set(black), set(white))
        assert all(isinstance(move, Point) for move in state.moves)
        [record] = read(write([record_of(state)], "sgf").data).records
        kept = opening_of(record)
        assert kept.opening is opening
        assert [turn.step for turn in kept.turns] == [turn.step for turn in state.turns]
