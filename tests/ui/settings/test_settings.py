from contextlib import nullcontext

import pytest
from textual.content import Content

from gomoku_app.ui import routes
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.services import SearchQuota
from tests.support.boards import point
from tests.support.driving import YOU_FIRST, app_at, app_with, using


async def change(user, *names):
    await user.press("escape 6 3")
    for name in names:
        user.screen.query_one(f"#{name}").focus()
        await user.press("right")
    await user.press("escape escape 2")
    await user.at(GameScreen)


async def test_the_look_changes_at_once_and_is_remembered():
    async with using(app := app_with("a1 b1 c1"), size=(120, 40)) as user:
        before = user.game.board.palette.wood
        await change(user, "theme", "stone_size", "stone_size", "move_numbers", "ruler")
        await user.see("6 7 8 9")
        assert user.game.board.picture.labels[point("c1")] == "3"
        assert user.game.board.view.cell.height == 1
        assert user.game.board.palette.wood != before
        assert app.theme == "dark"
    assert app_at().services.settings == app.services.settings


async def test_another_language_reaches_every_screen_at_once():
    async with using(app_with("a1")) as user:
        await change(user, "language", "language")
        await user.see("帮助", "白方")
        await user.press("escape")
        await user.see("设置")


async def test_more_threads_reach_the_game(monkeypatch, slow_bot):
    monkeypatch.setattr("gomoku_app.ui.settings.rows.cores", lambda: 2)
    async with using(app_with("a1 b1", players=YOU_FIRST)) as user:
        await change(user, "threads")
        await user.press("enter")
        await user.until(slow_bot.thinking.is_set)
        assert slow_bot.limits[0].threads == 2
        slow_bot.go.set()


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 1), (4, 3), (32, 4)])
def test_it_takes_one_thread_or_if_asked_the_spare_cores(monkeypatch, cores, threads):
    monkeypatch.setattr("gomoku_app.ai.bot.cores", lambda: cores)
    services = app_at().services
    assert services.limits.threads == 1
    services.remember(threads=0)
    assert services.limits.threads == threads


@pytest.mark.parametrize("is_own_machine", [True, False])
async def test_it_thinks_ahead_if_asked_but_never_on_a_host(slow_bot, is_own_machine):
    stops = []
    slow_bot.ponder = lambda position, threads, stop: stops.append(stop) or stop.wait(30)
    slow_bot.go.set()
    async with using(app := app_with("a1 b1", players=YOU_FIRST)) as user:
        await change(user, "ponder")
        app.services.quota = None if is_own_machine else SearchQuota(2, nullcontext)
        await user.pilot.press("enter")
        await user.until(lambda: len(user.game.state.moves) == 4 and (stops or not is_own_machine))
        await user.pilot.press("escape")
        await user.until(lambda: all(stop.is_set() for stop in stops))
    assert len(stops) == is_own_machine


async def test_a_second_click_confirms_and_the_bell_rings_for_the_reply(monkeypatch):
    app, rings = app_with("e5 a1", players=YOU_FIRST), []
    monkeypatch.setattr(app, "bell", lambda: rings.append(1))
    async with using(app) as user:
        await change(user, "confirm_clicks", "bell")
        await user.click_points("c3 d3")
        assert user.played == "e5 a1"
        await user.click_points("d3")
        await user.until(lambda: len(user.game.state.moves) == 4)
        assert user.played.startswith("e5 a1 d3")
        assert rings == [1]


async def test_the_sample_board_shows_move_numbers_at_once():
    async with using(app_at(routes.OpenSettings())) as user:
        assert "7" not in user.text
        await user.press("down down down right")
        await user.see("7")


def test_screens_break_chinese_lines_as_the_commands_do():
    lines = Content("下 H8 连五子。白棋")._wrap_and_format(10)
    assert [line.plain.strip() for line in lines] == ["下 H8 连五", "子。白棋"]
