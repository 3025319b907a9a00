from gomoku_app.game import PASS, Colour, Ending, Outcome, Position, Record, Rules
from tests.support.boards import moves, point


def test_the_main_line_skips_variations():
    record = Record.of_moves(Position.empty(Rules()), moves("h8 i9"))
    record.root.add(point("a1"), Colour.BLACK)
    assert record.moves() == moves("h8 i9")
    assert [node.move for node in record.root.walk()] == [None, *moves("h8 i9 a1")]


def test_a_very_deep_tree_is_walked():
    record = Record.of_moves(Position.empty(Rules()), [PASS] * 40_000)
    assert len(record.moves()) == 40_000
    assert sum(1 for _ in record.root.walk()) == 40_001


def test_a_win_on_the_board_outranks_the_stated_result():
    stated = Outcome(Ending.STATED, Colour.WHITE)
    won, unfinished = (
        Record.of_moves(Position.empty(Rules(3, 3, 3)), moves(text))
        for text in ("a1 b1 a2 b2 a3", "a1 b1")
    )
    won.result = unfinished.result = stated
    assert won.outcome().winner is Colour.BLACK
    assert unfinished.outcome() == stated
