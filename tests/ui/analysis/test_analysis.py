from contextlib import closing

from textual import events

from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.library.library import Library
from gomoku_app.ui import routes
from gomoku_app.ui.analysis.position_editor import PositionEditor
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.menu.screen import MenuScreen
from tests.support.boards import moves, point
from tests.support.driving import SMALL, app_at, using


def opened(text, rules=SMALL):
    return app_at(routes.Analyse(Record.of_moves(Position.empty(rules), moves(text))), nodes=20_000)


def saved(home):
    with closing(Library(home / "games.db")) as library:
        return [library.record(entry.id)[0] for entry in library.entries()]


async def test_variations_and_comments_are_saved_when_asked_on_leaving(home):
    async with using(opened("e5 f6 g7")) as user:
        await user.press(", u")
        await user.click_points("a1")
        await user.see("Move 2: A1 (2/2)")
        await user.type(";[b]qQ\x1b")
        await user.see("[b]qQ")
        await user.press("m ,")
        await user.see("Next: A=A1  B=F6")
        await user.press("q escape")
        await user.at(AnalysisScreen)
        await user.press("q")
        await user.click("y  Save")
        await user.at(MenuScreen)
    [record] = saved(home)
    assert record.moves() == moves("e5 a1")
    assert [node.comment for node in record.root.children[0].children] == ["[b]qQ", ""]


async def test_quitting_saves_edits_and_discarding_does_not(home):
    for keys, count in [("q n", 0), ("ctrl+q", 1), ("ctrl+s q", 2), ("; x ctrl+q", 3)]:
        async with using(opened("e5")) as user:
            await user.play("a1")
            await user.press(keys)
        assert len(saved(home)) == count
    assert list(saved(home)[0].root.main_line())[-1].comment == "x"


async def test_a_paste_keeps_the_edits_that_it_replaces(home):
    async with using(opened("e5")) as user:
        await user.play("a1")
        await user.paste("h8i9")
        await user.see("Move 2: I9")
        await user.told("Saved in the library.")
    assert [record.moves() for record in saved(home)] == [moves("e5 a1")]


async def test_the_engine_lists_its_moves_and_proves_a_win():
    async with using(opened("d5 a1 e5 a11 f5 i1")) as user:
        await user.see("wins in 2")
        await user.press("t")
        await user.see("Black can force a win in 2 moves.")
        await user.click("Add this line")
        await user.press("end")
        await user.see("Black wins")
        assert len(user.screen.study.moves) == 9
        await user.press("home t")
        await user.see("Black has no win by fours and threes.")


async def test_move_numbers_deleting_and_playing_on():
    async with using(opened("a1 b1 c1 d1")) as user:
        await user.press("% # delete")
        await user.rest()
        assert list(user.screen.board.picture.labels.values()) == ["1", "2", "3"]
        await user.press(", > n")
        await user.see("Your turn")
        assert user.played == "a1 b1"


async def test_setting_up_a_position_with_white_to_move():
    async with using(opened("e5 f6")) as user:
        await user.press("s")
        await user.at(PositionEditor)
        await user.click_points("a1 b1 f6")
        await user.press("tab")
        await user.play("i1")
        await user.press("- ctrl+s")
        await user.at(AnalysisScreen)
        black, white = moves("a1 b1 e5"), [point("i1")]
        assert user.screen.board.picture.position == Position.set_up(
            SMALL, black, white, Colour.WHITE
        )


async def test_the_wheel_and_each_step_button_go_through_the_game():
    async with using(opened("e5 f6 g7", Rules(19, 19))) as user:
        place = await user.place_of("a1")
        await user.mouse(place, events.MouseMove, events.MouseScrollUp)
        await user.see("Move 2: F6")
        await user.mouse(place, events.MouseScrollDown)
        await user.see("Move 3: G7")
        for button, shown in [
            (" ‹ ", "Move 2"),
            ("|‹", "Start"),
            (" › ", "Move 1"),
            ("›|", "Move 3"),
        ]:
            await user.click(button)
            await user.see(shown)
