from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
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
