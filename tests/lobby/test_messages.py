import pytest

from gomoku_app.game import GomokuError, Point
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import MoveProblem
from gomoku_app.lobby.messages import (
    Notice,
    SentError,
    ToHost,
    ToVisitor,
    Welcome,
    decode,
    encode,
)
from gomoku_app.server.dispatcher import Dispatcher
from gomoku_app.text import explain
from gomoku_app.ui.visit import VisitApp


def heard(error):
    return decode(encode(Notice(SentError.of(error))), ToVisitor).reason.error()


def test_every_problem_reaches_a_visitor():
    kinds = [kind for kind in Problem.__subclasses__() if kind.__module__.startswith("gomoku_app")]
    assert len(kinds) > 10
    for problem in (problem for kind in kinds for problem in kind):
        assert heard(GomokuError(problem)).problem is problem


@pytest.mark.parametrize("field", [Point(7, 7), 12, "a\nb", GomokuError(MoveProblem.GAME_OVER)])
def test_an_error_reads_the_same_at_both_ends(field):
    problem = next(each for each in MoveProblem if "{point}" in each.value)
    error = GomokuError(problem, point=field, size=15, width=15, height=15)
    assert explain(heard(error)) == explain(error)


@pytest.mark.parametrize(
    ("direction", "handler"),
    [(ToHost, vars(Dispatcher)["_handle"]), (ToVisitor, vars(VisitApp)["_hear"])],
)
def test_every_message_has_a_handler(direction, handler):
    unhandled = set(direction.__subclasses__()) - set(handler.dispatcher.registry)
    assert unhandled <= {Welcome}  # The link reads that one before there is an app.


@pytest.mark.parametrize(
    "line",
    [b"nonsense", b'{"type":"MaySearch","ticket":1}', b'{"type":"JoinTable","table_id":"1"}'],
)
def test_a_line_that_is_no_message_to_the_host_is_refused(line):
    with pytest.raises(ValueError, match=r"JSON is malformed|at `\$\."):
        decode(line, ToHost)
