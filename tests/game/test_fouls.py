import json
from pathlib import Path

import pytest

from gomoku_app.game import Position, Rule, Rules
from gomoku_app.game.fouls import Foul
from tests.support.boards import drawn, marked, moves

# Random crowded positions. In most, whether a three counts depends on further fouls.
CROWDED = Path(__file__).with_name("renju_fouls.jsonl").read_text().splitlines()


@pytest.mark.parametrize(
    ("rows", "foul"),
    [
        ("XXX*XX/....../......", Foul.OVERLINE),
        ("X.X*X.X/......./.......", Foul.DOUBLE_FOUR),
        ("....../.XX*../...X../...X../....../......", Foul.DOUBLE_THREE),
        ("....../OXX*../...X../...X../....../......", None),
        ("....../XXX*X./...X../...X../...X../...X../...X..", None),
        # The row's only straight four would be an overline, so the row is no three.
        ("....X./....X./.XX*../...XX./...XX./....X./......", None),
    ],
)
def test_drawn_fouls(rows, foul):
    board = rows.replace("/", "\n")
    (spot,) = marked(board)
    assert drawn(board, rule=Rule.RENJU).foul(spot) is foul


@pytest.mark.parametrize("case", map(json.loads, CROWDED))
def test_crowded_positions(case):
    position = Position.set_up(Rules(rule=Rule.RENJU), moves(case["black"]), moves(case["white"]))
    fouls = position.forbidden().items()
    assert {str(p): foul.name.lower().replace("_", "-") for p, foul in fouls} == case["fouls"]
