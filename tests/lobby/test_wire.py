import json

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.lobby import wire


def test_every_problem_of_the_lobby_and_the_layers_below_it_reaches_a_visitor():
    layers = ("gomoku_app.lobby.", "gomoku_app.play.", "gomoku_app.game.")
    kinds = [kind for kind in Problem.__subclasses__() if kind.__module__.startswith(layers)]
    assert len(kinds) > 5
    for problem in (problem for kind in kinds for problem in kind):
        sent = json.dumps(wire.dump_error(GomokuError(problem, point="h8")))
        heard = wire.load_error(json.loads(sent))
        assert (heard.problem, heard.fields) == (problem, {"point": "h8"})
