import pytest
from textual.events import MouseScrollDown, MouseScrollUp, Paste

from gomoku_app.ai import Limits
from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.library.library import Library
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.analysis import AnalysisScreen
from gomoku_app.ui.screens.menu import MenuScreen
from gomoku_app.ui.screens.setup import SetupScreen
from tests.support.boards import moves, point
from tests.ui.driving import SMALL, at, click_text, on_screen, played, running, see


def opened(text, rules=SMALL):
    record = Record.of_moves(Position.empty(rules), moves(text))
    return GomokuApp(lambda app: app.open_record(record), limits=Limits(nodes=20_000))


def saved(home):
    library = Library(home / "games.db")
    records = [library.record(entry.id)[0] for entry in library.entries()]
    library.close()
    return records


async def test_variations_and_comments_are_saved_when_asked_on_leaving(home):
    app = opened("e5 f6 g7")
    async with running(app) as pilot:
        await click_text(pilot, "[<]")
        await pilot.press("comma")
        await pilot.click("#a1")
        await see(pilot, "Move 2: A1 (2/2)")
        await pilot.press("e")
        await see(pilot, "Done")
        await pilot.press(*"[b]q", "escape")
        await see(pilot, "[b]q")
        await pilot.press("m", "comma")
        await see(pilot, "Next: A A1  B F6")
        await pilot.press("q")
        await click_text(pilot, "Stay")
        await at(pilot, AnalysisScreen)
        await pilot.press("q")
        await click_text(pilot, "Keep them")
        await at(pilot, MenuScreen)
    [record] = saved(home)
    assert record.moves() == moves("e5 a1")
    assert [node.comment for node in record.root.children[0].children] == ["[b]q", ""]


async def test_quitting_saves_edits_and_discarding_does_not(home):
    for keys, count in [(["q", "down", "enter"], 0), (["ctrl+q"], 1)]:
        async with running(opened("e5")) as pilot:
            await pilot.click("#a1")
            for key in keys:
                await pilot.press(key)
                await pilot.pause()
        assert len(saved(home)) == count


async def test_a_paste_does_not_replace_edits_unasked():
    app = opened("e5")
    async with running(app) as pilot:
        await pilot.click("#a1")
        app.post_message(Paste("h8i9"))
        await click_text(pilot, "Discard")
        await see(pilot, "Move 2: I9")


async def test_the_engine_lists_its_moves_and_proves_a_win():
    app = opened("d5 a1 e5 a11 f5 i1")
    async with running(app) as pilot:
        await see(pilot, "win 2")
        await pilot.press("f")
        await see(pilot, "Black wins by force in 2")
        await pilot.press("i", "end")
        await see(pilot, "Black wins")
        assert len(app.screen.study.moves) == 9
        await pilot.press("home", "f")
        await see(pilot, "Black has no win")


async def test_move_numbers_and_playing_on():
    app = opened("a1 b1 c1")
    async with running(app) as pilot:
        await pilot.press("a", "n")
        assert "1──2─(3)" in on_screen(app)
        await pilot.press("comma", "g")
        await see(pilot, "Your turn")
        assert played(app) == "a1 b1"


async def test_setting_up_a_position_with_white_to_move():
    app = opened("e5 f6")
    async with running(app) as pilot:
        await pilot.press("b")
        await at(pilot, SetupScreen)
        for name in ("a1", "b1", "f6"):
            await pilot.click(f"#{name}")
        await pilot.press("t", "d")
        await at(pilot, AnalysisScreen)
        black = [point(name) for name in ("a1", "b1", "e5")]
        assert app.screen.study.position == Position.set_up(SMALL, black, [], Colour.WHITE)


async def test_the_wheel_over_the_board_steps_through_the_game():
    app = opened("e5 f6 g7")
    async with running(app) as pilot:
        await pilot.hover("#a1")
        x, y = app.screen.query_one("#a1").region.offset
        for turn, shown in [(MouseScrollUp, "Move 2: F6"), (MouseScrollDown, "Move 3: G7")]:
            app.post_message(turn(None, x, y, 0, 0, 0, False, False, False))
            await see(pilot, shown)


@pytest.mark.parametrize("size", [15, 19])
async def test_each_step_button_is_there_and_can_be_clicked(size):
    app = opened("e5 f6 g7", Rules(size, size))
    async with running(app) as pilot:
        for button, shown in [("[<]", "Move 2"), ("[|<]", "Start"), ("[>]", "Move 1")]:
            await click_text(pilot, button)
            await see(pilot, shown)
        await click_text(pilot, "[>|]")
        await see(pilot, "Move 3")
