import importlib
import pkgutil

import gomoku_app
from gomoku_app.game.problems import Problem
from gomoku_app.text import plain
from gomoku_app.text.problems import sentence_for


def test_every_problem_has_a_sentence():
    for module in pkgutil.walk_packages(gomoku_app.__path__, "gomoku_app."):
        if module.name.endswith("problems"):
            importlib.import_module(module.name)
    assert Problem.__subclasses__()
    for problems in Problem.__subclasses__():
        assert all(map(sentence_for, problems))


def test_plain_text_cannot_steer_the_terminal():
    assert plain("a\x1b[2J\x9b\u202eb\r\nc") == "a?[2J??b c"
    assert plain("五\r\n子", lines=True) == "五\n子"
