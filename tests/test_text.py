import importlib
import pkgutil

import pytest

import gomoku_app
from gomoku_app.game.errors import Problem
from gomoku_app.text import plain
from gomoku_app.text.prose import joined, wrapped


def test_every_problem_has_a_sentence_of_its_own():
    for module in pkgutil.walk_packages(gomoku_app.__path__, "gomoku_app."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    assert Problem.__subclasses__()
    for problems in Problem.__subclasses__():
        # Two members with one sentence would be one member.
        assert len(problems) == len(problems.__members__)
        assert all(isinstance(problem.value, str) and problem.value for problem in problems)


def test_plain_text_cannot_steer_the_terminal():
    assert plain("a\x1b[2J\x9b\u202eb\r\nc") == "a?[2J??b c"
    assert plain("五\r\n子", lines=True) == "五\n子"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Black's four, at H8.", ["Black's", "four, at", "H8."]),
        ("黑棋连成五子。", ["黑棋连成五", "子。"]),
        ("黑棋连五子。白棋", ["黑棋连五", "子。白棋"]),
        ("下 H8 就是活三了", ["下 H8 就是", "活三了"]),
        ("黑棋禁手（三三）", ["黑棋禁手", "（三三）"]),
        ("黑棋下在H10。", ["黑棋下在", "H10。"]),
    ],
)
def test_lines_break_between_words_and_never_before_a_stop(text, lines):
    assert wrapped(text, 10) == lines


def test_sentences_are_joined_as_their_language_does():
    assert joined("Yes.", "", "No.") == "Yes. No."
    assert joined("对！", "活三。", "H8") == "对！活三。H8"
