"""The board, the diagram and the title in an app."""

from dataclasses import replace

import pytest

from gomoku_app.game import Rules
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.board.drawing.look import Mark, Picture
from gomoku_app.ui.board.legend import entries_for
from gomoku_app.ui.board.title import Title
from tests.support.board_app import BoardApp, picture, point
from tests.support.driving import User


def strips(app):
    return app.screen._compositor.render_strips()


def text(app):
    return "\n".join(strip.text for strip in strips(app))


async def test_the_board_takes_the_largest_cell_that_fits_and_scrolls_below_the_smallest():
    app = BoardApp(picture())
    async with app.run_test(size=(54, 22)) as pilot:
        board, user = app.main.shown, User(pilot)
        for size, cell in [
            ((54, 22), (2, 1)),
            ((120, 48), (6, 3)),
            ((90, 32), (4, 2)),
        ]:
            await pilot.resize_terminal(*size)
            await user.until(lambda cell=cell: board.view.cell[:2] == cell)
            await user.until(lambda: board.view.is_whole and board.size == board.view.size)
        await pilot.resize_terminal(24, 9)
        await user.see(*"<>^v")
        board.cursor = point("o15")
        await user.until(lambda: "O" in user.text and not set(">^") & set(user.text))


async def test_clicks_are_counted_and_only_the_left_button_presses():
    app = BoardApp(picture("", Rules(5, 5)))
    async with app.run_test() as pilot:
        await pilot.double_click("#b2")
        await pilot.click("#c3", button=3)
        assert app.main.clicks == [("b2", 1), ("b2", 2)]


async def test_a_faint_stone_follows_the_mouse_unless_a_point_is_typed():
    app = BoardApp(picture("", Rules(5, 5)), characters="ascii")
    async with app.run_test() as pilot:
        board = app.main.shown

        def faint():
            buttons = board.query("PointButton")
            return [b.id for b in buttons if "x" in b.render_lines(b.size.region)[0].text]

        await pilot.hover("#b2")
        assert faint() == ["b2"]
        board.preview = point("e5")
        assert faint() == ["e5"]
        board.preview = None
        assert faint() == ["b2"]
        assert "[" in text(app)
        board.show_cursor = False
        assert "[" not in text(app)


@pytest.mark.parametrize("size", [(90, 42), (44, 21), (24, 12)])
async def test_a_diagram_shows_all_four_corners_in_any_room(size):
    app = BoardApp(Diagram)
    async with app.run_test(size=size) as pilot:
        app.main.shown.show(picture("a1 j10 s1 j11 a19 k10 s19", Rules(19, 19)).position)
        await pilot.pause()
        black = [
            [x for x in range(size[0]) if is_black(next(iter(line.crop(x, x + 1))), app.palette)]
            for line in strips(app)
        ]
    rows = [columns for columns in black if columns]
    assert rows[0][-1] - rows[0][0] >= 18 and rows[-1][-1] - rows[-1][0] >= 18
    assert black.index(rows[0]) + 9 <= max(y for y, columns in enumerate(black) if columns)


def is_black(segment, palette):
    colours = [segment.style.bgcolor, *([segment.style.color] if segment.text != " " else [])]
    return any(colour and colour.name == palette.black for colour in colours)


async def test_the_title_leaves_room_for_the_menu():
    app = BoardApp(Title)
    async with app.run_test(size=(80, 24)) as pilot:
        assert app.main.shown.size.height == 7 and "●" in text(app)
        await pilot.resize_terminal(160, 50)
        await User(pilot).until(lambda: app.main.shown.size.height == 14)
        await pilot.resize_terminal(60, 24)
        await User(pilot).see("G O M O K U")


async def test_a_diagram_with_little_room_shows_round_stones_if_they_all_fit():
    app = BoardApp(Diagram)
    async with app.run_test(size=(20, 10)) as pilot:
        app.main.shown.show(picture("c3 d4 e5 c6").position)
        await pilot.pause()
        assert text(app).count("●") == 4


def test_the_legend_names_just_the_marks_that_are_on_the_board():
    def names(shown, **own):
        return [name for _look, name in entries_for(shown, own.get("words", {}))]

    game = picture("h8 i9")
    line = Picture.of_line(game.position, [point("j8")])
    marked = replace(line, lit=frozenset([point("h8")]), marks={point("a1"): Mark.KEY})
    assert names(picture()) == []
    assert names(game) == ["last move"]
    assert names(marked) == ["what could follow", "stones to look at", "key point"]
    assert names(marked, words={Mark.KEY: "crossing"})[-1] == "crossing"
