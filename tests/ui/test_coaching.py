from gomoku_app.ai import Limits
from gomoku_app.play.state import Request
from gomoku_app.ui.screens.confirm import ConfirmScreen
from tests.support.boards import moves, point
from tests.ui.coached import click_point, hold, prose, said
from tests.ui.driving import (
    TWO_PEOPLE,
    YOU_FIRST,
    app_with,
    at,
    click_text,
    game,
    played,
    running,
    type_point,
    until,
)

FOUR = "b5 c5 a1 d5 i1 e5 a11 f5"
BROKEN_THREE = "a1 c5 i11 d5 a11 f5"


def coached(moves, players=YOU_FIRST, **terms):
    app = app_with(moves, players=players, **terms)
    app._limits = Limits(nodes=2_000)
    return app


async def settled(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def test_a_hint_says_why_lights_the_stones_and_marks_the_game(slow_bot):
    app = coached(FOUR)
    async with running(app) as pilot:
        await click_text(pilot, "Hint")
        await said(pilot, "White threatens to win at G5. Play there first.")
        picture = game(app).board.picture
        assert (picture.hint, picture.lit) == (point("g5"), set(moves("c5 d5 e5 f5")))
        assert game(app).state.aids == {Request.HINT}
        await type_point(pilot, "g5")
        assert not game(app).board.picture.lit
        await pilot.press("t")
        await said(pilot, "Hints are given when it is your turn")
        slow_bot.go.set()


async def test_a_hint_for_an_earlier_position_is_dropped(monkeypatch):
    asked, _go = hold(monkeypatch, "standing")
    app = coached(FOUR)
    async with running(app) as pilot:
        await pilot.press("t")
        await until(pilot, asked.is_set)
        await pilot.press("u")
        await settled(pilot)
        assert game(app).board.picture.hint is None
        assert "hint" not in prose(app)


async def test_the_overlay_marks_both_sides_and_is_remembered():
    app = coached("c9 c5 d9 d5 f9 f5")
    async with running(app) as pilot:
        await pilot.press("o")
        await said(pilot, "B Black threatens an open four at E9. W White threatens an open four")
        assert game(app).board.picture.labels == {point("e9"): "B", point("e5"): "W"}
        assert app.settings.threats
        await pilot.press("o")
        assert not game(app).board.picture.labels


async def test_the_guard_asks_before_a_losing_move_only(slow_bot):
    app = coached(BROKEN_THREE)
    async with running(app) as pilot:
        await pilot.press("g")
        await type_point(pilot, "c5")
        await said(pilot, "C5 is already taken.")
        await click_point(pilot, point("h2"))
        await at(pilot, ConfirmScreen)
        await pilot.press("enter")
        await said(pilot, "H2 lets White play E5. It makes an open four.")
        assert played(app) == BROKEN_THREE
        await type_point(pilot, "h2")
        await click_text(pilot, "Play H2")
        await until(pilot, lambda: played(app) == f"{BROKEN_THREE} h2")
        await pilot.press("u")
        await type_point(pilot, "e5")
        await until(pilot, lambda: played(app) == f"{BROKEN_THREE} e5")
        slow_bot.go.set()


async def test_a_move_under_check_is_not_played_after_leaving(monkeypatch):
    asked, _go = hold(monkeypatch, "refutation")
    app = coached("e5 e6")
    async with running(app) as pilot:
        await pilot.press("g")
        await type_point(pilot, "d4")
        await until(pilot, asked.is_set)
        await pilot.press("q")
        await settled(pilot)
        assert played(app) == "e5 e6"


async def test_two_people_get_no_coaching_until_they_ask():
    app = coached(BROKEN_THREE, TWO_PEOPLE)
    app.remember(threats=True, guard=True)
    async with running(app) as pilot:
        await settled(pilot)
        assert not game(app).board.picture.labels
        await type_point(pilot, "h2")
        assert played(app).endswith("h2")
        await pilot.press("t", "n")
        assert not game(app).state.aids
        await pilot.press("t", "y")
        await said(pilot, "Play E5. It makes an open four. White can force a win in 2 moves.")
        await pilot.press("o", "o")
        assert app.settings.threats


async def test_there_is_no_coach_against_a_remote_person():
    app = coached(BROKEN_THREE, TWO_PEOPLE, undo_needs_consent=True)
    async with running(app) as pilot:
        await pilot.press("t", "o", "g")
        await settled(pilot)
        assert app.screen is game(app)
        assert not game(app).board.picture.labels
        assert not game(app).state.aids
