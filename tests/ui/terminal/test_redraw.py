"""The screen's own partial redraw, against a drawing of everything."""

import pyte
import pytest
from textual.widgets import Static

from gomoku_app.ui.board.point_button import PointButton
from tests.support.board_app import BoardApp, picture, point
from tests.support.driving import User


class Watched(BoardApp):
    """It plays every frame on an emulator."""

    def __init__(self, size):
        super().__init__(picture("h8 i9"))
        self.emulator = pyte.Screen(*size)

    def _display(self, screen, update):
        if update is not None:
            pyte.Stream(self.emulator).feed(update.render_segments(self.console))

    def cells(self):
        return [
            [line[x] for x in range(self.size.width)]
            for _, line in sorted(self.emulator.buffer.items())
        ]


@pytest.mark.parametrize("size", [(40, 20), (80, 36)])
async def test_partial_redraws_add_up_to_the_whole_screen(size):
    app = Watched(size)
    async with app.run_test(size=size) as pilot:
        note = Static("五子棋" * 9)
        note.styles.position, note.styles.offset, note.styles.width = "absolute", (9, 9), 25
        await app.main.mount(note)
        await pilot.press("left", "up", "enter", "up", "left", "enter")
        app.main.shown.preview = point("a1")
        await pilot.pause(0.05)
        await User(pilot).drawn()
        drawn = app.cells()
        app._display(app.screen, app.screen._compositor.render_full_update())
        assert drawn == app.cells()
        assert "五子棋" * 4 in app.emulator.display[9]


async def test_a_step_renders_only_the_points_that_it_touches(monkeypatch):
    app, rendered, render = BoardApp(picture()), set(), PointButton.render_lines
    async with app.run_test() as pilot:
        await pilot.pause(0.05)
        await User(pilot).drawn()
        monkeypatch.setattr(
            PointButton,
            "render_lines",
            lambda self, crop: rendered.add(self.id) or render(self, crop),
        )
        await pilot.press("up")
        await pilot.pause(0.05)
        await User(pilot).drawn()
    assert rendered == {"g8", "h8", "g9", "h9"}  # The left bracket is in the neighbour's cell.
