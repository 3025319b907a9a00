import pytest

from gomoku_app.game import Colour, Ending, GomokuError, Outcome, Position, Record, Rule, Rules
from gomoku_app.game.study import Study, playable
from tests.support.boards import moves, point


@pytest.fixture
def study():
    """h8 i9 j10, with the variation h8 a1 a2."""
    study = Study(Record.of_moves(Position.empty(Rules()), moves("h8 i9 j10")))
    study.record.result = Outcome(Ending.RESIGNATION, Colour.BLACK)
    for move in moves("h8 a1 a2"):
        study.play(move)
    return study


def test_going_back_and_forward_keeps_to_the_variation(study):
    study.to_start()
    study.to_end()
    assert (study.moves, study.record.moves()) == (moves("h8 a1 a2"), moves("h8 i9 j10"))


def test_switching_goes_round_the_latest_fork(study):
    study.switch()
    assert study.moves == moves("h8 i9")
    study.switch()
    assert study.moves == moves("h8 a1")


def test_promoting_drops_the_old_line_s_result(study):
    study.promote()
    assert (study.record.moves(), study.record.result) == (moves("h8 a1 a2"), None)


def test_deleting_a_variation_leaves_the_game(study):
    study.back()
    study.delete()
    study.to_end()
    assert study.moves == moves("h8 i9 j10")
    assert study.record.result


def test_an_illegal_move_changes_nothing(study):
    study.modified = False
    with pytest.raises(GomokuError):
        study.play(point("h8"))
    assert (study.modified, study.node.children) == (False, [])


def test_a_foul_in_a_study_becomes_set_up_stones():
    record = Record.of_moves(
        Position.empty(Rules(rule=Rule.RENJU)), moves("h8 a1 i8 a3 j9 a5 j10 a7 j8 b1")
    )
    start, rest = playable(record.start, record.root.main_line())
    assert rest == moves("b1")
    assert start.play(*rest) == record.final_position()
