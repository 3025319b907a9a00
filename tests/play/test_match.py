import pytest
from hypothesis import given

from gomoku_app.game import PASS, Colour, Ending, GomokuError, Position, Rule, Rules
from gomoku_app.play.actions import PlayProblem
from gomoku_app.play.match import Match
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState, Request
from gomoku_app.play.terms import Player, Terms, TimeControl
from gomoku_app.play.turn import TurnProblem
from tests.support.boards import any_game, moves, point

FIRST, SECOND = Seat


class Table:
    def __init__(self, rules=None, **terms):
        self.time = 0.0
        terms = Terms(Position.empty(rules or Rules()), (Player("1"), Player("2")), **terms)
        self.match = Match(MatchState.begin(terms), lambda: self.time)
        self.match.resume()

    @property
    def state(self):
        return self.match.state

    def do(self, seat, *actions):
        for action in actions:
            self.match.submit(seat, action, self.state.turn_id)

    def play(self, steps, seconds=0):
        for step in moves(steps) if isinstance(steps, str) else steps:
            self.time += seconds
            self.do(self.state.to_act, step)

    def refusal(self, seat, action):
        before = self.state
        with pytest.raises(GomokuError) as caught:
            self.do(seat, action)
        assert self.state is before
        return caught.value.problem


def test_a_move_out_of_turn_is_refused():
    assert Table().refusal(SECOND, point("h8")) is PlayProblem.NOT_YOUR_TURN


def test_an_answer_from_before_an_undo_is_refused_though_the_position_is_the_same():
    table = Table()
    table.play("h8")
    asked = table.state.turn_id
    table.do(FIRST, Request.UNDO, Request.REDO)
    with pytest.raises(GomokuError, match="too_late"):
        table.match.submit(SECOND, point("i9"), asked)


@given(any_game(largest=9))
def test_undo_restores_everything_and_redo_brings_it_back(game):
    rules, steps = game
    table = Table(rules, time_control=TimeControl(5, 2))

    def seen():
        state = table.state
        return state.turns, state.outcome, state.to_act, state.clock.read(table.time)

    history = [seen()]
    for step in steps:
        table.play([step], seconds=1.5)
        history.append(seen())
    for earlier in reversed(history[:-1]):
        table.do(table.state.turns[-2].seat, Request.UNDO)
        assert seen() == earlier
    for later in history[1:]:
        table.do(FIRST, Request.REDO)
        assert seen() == later


def test_a_new_move_forgets_what_was_undone():
    table = Table()
    table.play("h8 i9")
    table.do(FIRST, Request.UNDO, point("a1"))
    assert table.refusal(FIRST, Request.REDO) is PlayProblem.NOTHING_TO_REDO


def test_taking_back_a_resignation_keeps_the_moves():
    table = Table()
    table.play("h8 i9")
    table.do(FIRST, Request.RESIGN)
    assert table.state.winner == Player("2")
    table.do(FIRST, Request.UNDO)
    assert (table.state.outcome, table.state.moves) == (None, moves("h8 i9"))


@pytest.mark.parametrize(
    ("rest", "black"),
    [
        ([Choice.BLACK], SECOND),
        ([Choice.WHITE], FIRST),
        ([Choice.TWO_MORE, *moves("a1 b1"), Choice.BLACK], FIRST),
        ([Choice.TWO_MORE, *moves("a1 b1"), Choice.WHITE], SECOND),
    ],
)
def test_each_branch_of_swap2(rest, black):
    table = Table(opening=Opening.SWAP2)
    table.do(FIRST, *moves("h8 i9 j10"))
    table.do(SECOND, *rest[:3])
    table.do(FIRST, *rest[3:])
    assert (table.state.turn.phase, table.state.turn.black) == (None, black)
    assert (table.state.position.to_move, table.state.to_act) == (Colour.WHITE, black.other)


def test_swap2_refuses_what_is_out_of_order():
    table = Table(Rules(rule=Rule.RENJU), opening=Opening.SWAP2)
    assert table.refusal(FIRST, Choice.BLACK) is TurnProblem.NOTHING_TO_CHOOSE
    assert table.refusal(FIRST, PASS) is TurnProblem.NO_PASS_IN_OPENING
    table.play("h8 i9 j10")
    assert table.refusal(SECOND, point("a1")) is TurnProblem.CHOOSE_FIRST
    table.play([Choice.TWO_MORE, *moves("a1 b1")])
    assert table.refusal(FIRST, Choice.TWO_MORE) is TurnProblem.NOTHING_TO_CHOOSE


def test_clocks_run_for_the_seat_to_act_and_earn_their_increment():
    table = Table(time_control=TimeControl.parse("1+2"))
    table.play("h8 i9 j10", seconds=10)
    table.time += 4
    assert table.state.clock.read(table.time) == (54, 48)
    table.match.pause()
    table.time += 1000
    table.match.resume()
    assert table.state.clock.read(table.time) == (54, 48)


def test_several_stones_in_one_turn_earn_one_increment():
    table = Table(opening=Opening.SWAP2, time_control=TimeControl(1, 2))
    table.play("h8 i9 j10")
    assert table.state.clock.read(table.time) == (62, 60)


def test_a_move_made_after_the_flag_fell_is_too_late():
    table = Table(time_control=TimeControl(1))
    table.play("h8")
    with pytest.raises(GomokuError):
        table.play("i9", seconds=61)
    assert (table.state.outcome.ending, table.state.winner) == (Ending.TIME, Player("1"))


def test_a_draw_offer_stands_until_the_opponent_answers_or_moves():
    table = Table()
    table.do(FIRST, Request.DRAW, point("h8"))
    assert table.refusal(FIRST, Request.ACCEPT) is PlayProblem.NOTHING_OFFERED
    table.play("i9")
    assert table.refusal(SECOND, Request.ACCEPT) is PlayProblem.NOTHING_OFFERED
    table.do(FIRST, Request.DRAW)
    table.do(SECOND, Request.ACCEPT)
    assert table.state.outcome.ending is Ending.AGREEMENT


@pytest.mark.parametrize(
    ("standing", "seat", "request_made", "problem"),
    [
        (Request.DRAW, SECOND, Request.UNDO, PlayProblem.ANSWER_FIRST),
        (Request.UNDO, SECOND, Request.DRAW, PlayProblem.ANSWER_FIRST),
        (Request.UNDO, SECOND, Request.UNDO, PlayProblem.ANSWER_FIRST),
        (Request.DRAW, FIRST, Request.UNDO, PlayProblem.AWAIT_ANSWER),
        (Request.UNDO, FIRST, Request.DRAW, PlayProblem.AWAIT_ANSWER),
    ],
)
def test_no_request_erases_an_offer(standing, seat, request_made, problem):
    table = Table(undo_needs_consent=True)
    table.play("h8 i9")
    table.do(FIRST, standing)
    assert table.refusal(seat, request_made) is problem
    assert table.state.offer == (FIRST, standing)


def test_a_take_back_can_need_consent():
    table = Table(undo_needs_consent=True)
    table.play("h8 i9 j10 k11")
    for answer, left in [(Request.DECLINE, 4), (Request.ACCEPT, 2)]:
        table.do(FIRST, Request.UNDO)
        table.do(SECOND, answer)
        assert len(table.state.moves) == left
    assert table.refusal(SECOND, Request.REDO) is PlayProblem.NOTHING_TO_REDO
