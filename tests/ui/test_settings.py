from dataclasses import replace

import pytest
from textual.content import Content

from gomoku_app.config.settings import Characters, Settings, ThemeName
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.board.drawing.cells import Cell, draw
from gomoku_app.ui.board.drawing.look import Glow, Look, Picture, Scene
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.theme import skin_for
from tests.support.boards import moves
from tests.ui.driving import YOU_FIRST, app_with, at, game, on_screen, played, running, see, until


async def change(pilot, *names):
    await pilot.press("q")
    await see(pilot, "Settings")
    await pilot.press("7")
    await see(pilot, "Theme")
    for name in names:
        await pilot.hover(f"#{name}")
        await pilot.press("right")
    await pilot.press("q")
    await see(pilot, "Continue")
    await pilot.press("2")
    await at(pilot, GameScreen)


async def test_the_look_changes_at_once_and_is_remembered():
    app = app_with("a1 b1 c1")
    async with running(app, size=(120, 40)) as pilot:
        before = game(app).board.palette.wood
        await change(pilot, "theme", "stone_size", "stone_size", "move_numbers", "ruler")
        await see(pilot, "1──2─(3)")
        assert "7  8  9" in on_screen(app)
        assert game(app).board.palette.wood != before
        assert app.theme == "dark"
    assert GomokuApp().settings == app.settings


async def test_more_threads_reach_the_game(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    app = app_with("a1")
    async with running(app) as pilot:
        await change(pilot, "threads")
        assert app.limits.threads == 2
        app.games.play()
        await until(pilot, lambda: not game(app).state.moves)
        assert app.games._sitting.limits.threads == 2


async def test_a_second_click_confirms_and_the_bell_rings_for_the_reply(monkeypatch):
    app, rings = app_with("e5 a1", players=YOU_FIRST), []
    monkeypatch.setattr(app, "bell", lambda: rings.append(1))
    async with running(app) as pilot:
        await change(pilot, "confirm_clicks", "bell")
        await pilot.click("#c3")
        await pilot.click("#d3")
        assert played(app) == "e5 a1"
        await pilot.click("#d3")
        await until(pilot, lambda: len(game(app).state.moves) == 4)
        assert played(app).startswith("e5 a1 d3")
        assert rings == [1]


def _contrast(*colours):
    """As WCAG 2 defines it."""

    def linear(part):
        return part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4

    def light(colour):
        red, green, blue = map(linear, colour.get_truecolor().normalized)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("theme", ThemeName)
def test_a_label_can_be_read_on_every_ground(theme):
    palette = skin_for(Settings(theme=theme), Characters.UNICODE, "256").palette
    for marks in [Look(cursor=(0, 0)), *(Look(glow=glow) for glow in Glow)]:
        line = draw(((0, marks._replace(label="*")),), range(3), Cell(3, 1), palette)
        (style,) = (segment.style for segment in line if "*" in segment.text)
        assert _contrast(style.color, style.bgcolor) >= 4.5, marks


async def test_the_sample_board_shows_move_numbers_at_once():
    app = GomokuApp(GomokuApp.show_settings)
    async with running(app) as pilot:
        assert "7" not in on_screen(app)
        await pilot.press("down", "down", "right")
        await see(pilot, "7")


def test_the_better_move_is_shown_on_a_forbidden_point():
    position = Position.set_up(Rules(rule=Rule.RENJU), moves("f8 g8 h6 h7"), [], Colour.BLACK)
    (foul,) = position.forbidden()
    picture = Picture(position, labels={foul: "*"})
    assert Scene(picture).look(foul).label == "×"
    assert Scene(replace(picture, hint=foul)).look(foul).label == "*"


def test_screens_break_chinese_lines_as_the_commands_do():
    lines = Content("下 H8 连五子。白棋")._wrap_and_format(10)
    assert [line.plain.strip() for line in lines] == ["下 H8 连五", "子。白棋"]
