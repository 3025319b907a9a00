from functools import partial
from itertools import combinations, product

import pytest
from textual.geometry import Size

from gomoku_app.game import Rules
from gomoku_app.ui.board.drawing.view import View, cells_for
from gomoku_app.ui.board.frame import frame_for
from gomoku_app.ui.palette import Palette


def frame(width, height, side=15):
    view_in = partial(View.fitting, Size(side, side), cells_for(Rules(), Palette()))
    return frame_for(Size(width, height), view_in, lambda width: 1 + (width < 60))


@pytest.mark.parametrize(
    ("window", "board", "panel"),
    [((60, 24), 36, 0), ((80, 24), 36, 40), ((120, 30), 66, 50), ((200, 50), 96, 76)],
)
def test_the_board_comes_first_and_the_panel_takes_the_rest(window, board, panel):
    parts = frame(*window)
    assert (parts.board.width, parts.panel.width) == (board, panel)


def test_the_parts_stay_in_the_window_and_never_overlap():
    for width, height, side in product(range(40, 220, 7), range(16, 70, 2), (7, 15, 22)):
        parts = [part for part in frame(width, height, side) if part]
        assert all(Size(width, height).region.contains_region(part) for part in parts)
        assert not any(first.overlaps(second) for first, second in combinations(parts, 2))
