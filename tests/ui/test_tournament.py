"""Rules, Swap2, clocks, offers and engines, as they appear on the game screen."""

import shlex
import sys

import pytest

from gomoku_app.game import Rule, Rules
from gomoku_app.play.openings import Opening, Phase
from gomoku_app.play.terms import Player, TimeControl
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.point_button import PointButton
from gomoku_app.ui.screens.game import GameScreen
from tests.support import scripted
from tests.ui.driving import (
    SMALL,
    TIC_TAC_TOE,
    YOU_FIRST,
    app_with,
    at,
    click_text,
    game,
    on_screen,
    played,
    running,
    see,
    type_point,
    until,
)


def under(rule):
    return Rules(SMALL.width, SMALL.height, 5, rule)


async def test_a_foul_is_marked_and_refused_and_two_passes_draw():
    app = app_with("c4 a1 d4 a3 e5 a5 e6 a7", under(Rule.RENJU))
    async with running(app) as pilot:
        assert "●──●──×" in on_screen(app)
        await pilot.click("#e4")
        await see(pilot, "E4 is forbidden to Black: a double three.")
        await pilot.press("p")
        await type_point(pilot, "pass")
        await see(pilot, "Both players passed.")


@pytest.mark.parametrize(
    ("rule", "before", "why"),
    [
        (Rule.STANDARD, "b1 a9 c1 c9 d1 e9 f1 g9 g1 i9", "6 in a row does not win here"),
        (Rule.CARO, "b1 a1 c1 g1 d1 e9 f1 g9", "blocked at both ends"),
    ],
)
async def test_a_line_that_does_not_win_is_explained(rule, before, why):
    app = app_with(before, under(rule), YOU_FIRST)
    async with running(app) as pilot:
        await pilot.click("#e1")
        await until(pilot, lambda: len(game(app).state.moves) == len(before.split()) + 2)
        await see(pilot, why)


async def test_the_menu_refuses_renju_for_tic_tac_toe_and_steps_past_it(home):
    home.mkdir()
    (home / "settings.toml").write_text('size = 3\nconnect = 3\nrule = "standard"')
    app = GomokuApp()
    async with running(app) as pilot:
        await pilot.hover("#rule")
        await pilot.press("right")
        await see(pilot, "defined for five in a row, not for 3")
        assert app.settings.rule is Rule.CARO


async def test_swap2_between_two_people_teaches_each_step():
    app = app_with(opening=Opening.SWAP2)
    async with running(app) as pilot:
        await see(pilot, "Swap2: place black, white")
        for name in ("e5", "f6", "d3", "a1"):
            await pilot.click(f"#{name}")
        await see(pilot, "Choose first")
        await click_text(pilot, "Add two")
        await pilot.click("#a1")
        await pilot.click("#b1")
        await see(pilot, "Swap2: take Black (b), or")
        await pilot.press("w")
        await see(pilot, "Player 1 took White.")
        assert game(app).state.to_act == 0


@pytest.mark.parametrize(("bot_opens", "key"), [(True, "b"), (True, "a"), (False, "")])
async def test_swap2_against_a_bot_reaches_the_game(bot_opens, key):
    players = YOU_FIRST[::-1] if bot_opens else YOU_FIRST
    app = app_with(players=players, opening=Opening.SWAP2)
    async with running(app) as pilot:
        you = game(app).sitting.seats[0]
        while True:
            await until(pilot, lambda: game(app).state.to_act is you)
            turn = game(app).state.turn
            if turn.phase is None:
                break
            if turn.choices:
                await pilot.press(key if turn.phase is Phase.FIRST_CHOICE else "w")
            else:
                await type_point(pilot, str(turn.position.legal_points()[len(played(app)) * 5]))
        assert len(game(app).state.moves) in (3, 4, 5, 6)
        assert game(app).state.position.to_move is turn.colour_of(you)


async def test_a_clock_warns_and_runs_out_without_redrawing_the_board(monkeypatch):
    app, now = app_with("e5", time_control=TimeControl(1)), [0]
    app.now = lambda: now[0]
    async with running(app) as pilot:
        await see(pilot, "1:00")
        redrawn = []
        with monkeypatch.context() as patch:
            for widget in (Board, PointButton):
                patch.setattr(widget, "refresh", lambda *_, **__: redrawn.append(1))
            now[0] = 20
            await see(pilot, "  0:40")
            now[0] = 55
            await see(pilot, "!  0:05")
        assert not redrawn
        now[0] = 60
        await see(pilot, "White ran out of time.")


async def test_the_clock_stops_at_the_menu():
    app, now = app_with("e5", time_control=TimeControl(1)), [0]
    app.now = lambda: now[0]
    async with running(app) as pilot:
        now[0] = 7
        await pilot.press("q")
        await see(pilot, "Continue")
        now[0] = 500
        await pilot.press("2")
        await see(pilot, "0:53")


async def test_a_draw_offer_between_two_people():
    app = app_with("e5")
    async with running(app) as pilot:
        await pilot.press("d")
        await see(pilot, "Player 2 offers a draw.")
        await pilot.press("n")
        await see(pilot, "The offer is declined.")
        await pilot.press("d", "y")
        await see(pilot, "agreed to a draw")


async def test_a_bot_that_is_winning_declines_a_draw():
    app = app_with("a1 c5 a9 d5 i1 e5 i9 f5", players=YOU_FIRST)
    async with running(app) as pilot:
        await pilot.press("d")
        await see(pilot, "The offer is declined.")


async def test_a_key_makes_the_computer_move_now(slow_bot):
    app = app_with("e5", players=YOU_FIRST)
    async with running(app) as pilot:
        await until(pilot, slow_bot.thinking.is_set)
        await click_text(pilot, "Move now")
        assert slow_bot.stops[0].is_set()
        slow_bot.go.set()
        await until(pilot, lambda: played(app) == "e5 a1")


async def test_two_bots_play_each_other(monkeypatch):
    monkeypatch.setattr("gomoku_app.ui.computer._PAUSE_FOR_WATCHERS", 0)
    app = app_with(rules=TIC_TAC_TOE, players=(Player("A", "classic"), Player("B", "classic")))
    async with running(app) as pilot:
        await see(pilot, "The board is full.")


async def test_an_engine_added_in_the_menu_that_crashes_loses_no_game(tmp_path, home):
    crashed = tmp_path / "crashed"
    script = tmp_path / "engine.py"
    script.write_text(
        f"import pathlib, sys\nflag = pathlib.Path({str(crashed)!r})\n"
        "if not flag.exists(): flag.touch(); sys.exit(3)\n"
        "from gomoku_app.brain.command import main\nmain(['--level', 'casual'])"
    )
    app = GomokuApp()
    async with running(app) as pilot:
        await click_text(pilot, "Classic")
        await click_text(pilot, "Add an engine")
        await see(pilot, "The command that starts")
        await pilot.press(*"nope", "enter")
        await see(pilot, "does not name a program")
        app.focused.value = shlex.join([sys.executable, str(script)])
        await pilot.press("enter")
        await see(pilot, "Your engine")
        await pilot.press("1")
        await at(pilot, GameScreen)
        await pilot.press("enter")
        await see(pilot, "m tries again")
        await pilot.press("m")
        await until(pilot, lambda: len(game(app).state.moves) == 2)
    assert str(script) in (home / "settings.toml").read_text()
    assert GomokuApp().settings.opponent == app.settings.opponent != "classic"


async def test_an_engine_whose_path_has_a_space_needs_no_quotes(tmp_path):
    program = tmp_path / "My Engines" / "pbrain-heron"
    program.parent.mkdir()
    program.touch(0o755)
    app = GomokuApp()
    async with running(app) as pilot:
        await click_text(pilot, "Classic")
        await click_text(pilot, "Add an engine")
        await see(pilot, "The command that starts")
        app.focused.value = str(program)
        await pilot.press("enter")
        await see(pilot, "Your engine")
    assert shlex.split(app.settings.engines["heron"]) == [str(program)]


async def test_an_engine_that_cannot_be_hurried_is_asked_for_a_quick_move(tmp_path):
    app = app_with("a1", Rules(9, 9), players=(Player(), Player(bot="slow")))
    app.remember(engines={"slow": scripted.command(tmp_path, "hang")})
    async with running(app) as pilot:
        await until(pilot, lambda: "hanging" in scripted.lines(tmp_path / "log"))
        await pilot.press("m")
        await see(pilot, "Computer played A9")
    assert "INFO timeout_turn 100" in scripted.lines(tmp_path / "log")
    assert scripted.all_ended(tmp_path)
