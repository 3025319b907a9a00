"""Rules, opening rules, clocks, offers and engines, as they appear on the game screen."""

import shlex
import sys

import pytest

from gomoku_app.game import Rule, Rules
from gomoku_app.play.openings import Opening
from gomoku_app.play.terms import Player, TimeControl
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.point_button import PointButton
from tests.support import scripted
from tests.support.boards import point
from tests.support.driving import SMALL, TIC_TAC_TOE, YOU_FIRST, app_at, app_with, using


def under(rule):
    return Rules(SMALL.width, SMALL.height, 5, rule)


def timed_app():
    app, now = app_with("e5", time_control=TimeControl(1)), [0]
    app.services.now = lambda: now[0]
    return app, now


async def test_a_foul_is_marked_and_refused_and_two_passes_draw():
    async with using(app_with("c4 a1 d4 a3 e5 a5 e6 a7", under(Rule.RENJU))) as user:
        assert user.game.board.picture.forbidden == {point("e4")}
        await user.click_points("e4")
        await user.see("E4 is forbidden to Black: a double three.")
        await user.press("p")
        await user.play("pass")
        await user.see("Both players passed.")


@pytest.mark.parametrize(
    ("rule", "before", "why"),
    [
        (Rule.STANDARD, "b1 a9 c1 c9 d1 e9 f1 g9 g1 i9", "6 in a row does not win here"),
        (Rule.CARO, "b1 a1 c1 g1 d1 e9 f1 g9", "blocked at both ends"),
    ],
)
async def test_a_line_that_does_not_win_is_explained(rule, before, why):
    async with using(app_with(before, under(rule), YOU_FIRST)) as user:
        await user.play("e1")
        await user.until(lambda: len(user.game.state.moves) == len(before.split()) + 2)
        await user.see(why)


async def test_swap2_between_two_people_teaches_each_step():
    async with using(app_with(opening=Opening.SWAP2)) as user:
        await user.see("Place black, white and black.")
        await user.click_points("e5 f6 d3 a1")
        await user.see("Make your choice first.")
        await user.type("j10\r")  # Its digits are no choice.
        assert user.game.state.turn.choices
        await user.click("Add two")
        await user.click_points("a1 b1")
        await user.see("Choose your side. White moves next.")
        await user.press("2")
        await user.see("Player 1 took White.")
        assert user.game.state.to_act == 0


@pytest.mark.parametrize(("bot_opens", "key"), [(True, "1"), (True, "3"), (False, "2")])
async def test_swap2_against_a_bot_reaches_the_game(bot_opens, key):
    players = YOU_FIRST[::-1] if bot_opens else YOU_FIRST
    async with using(app_with(players=players, opening=Opening.SWAP2)) as user:
        [you] = user.game.session.seats
        while True:
            await user.until(lambda: user.game.state.to_act is you)
            turn = user.game.state.turn
            if not turn.phase:
                break
            if turn.choices:
                await user.press(key)
            else:
                await user.play(turn.position.legal_points()[len(user.played) * 5])
        assert len(user.game.state.moves) in (3, 4, 5, 6)
        assert user.game.state.position.to_move is turn.colour_of(you)


async def test_a_clock_warns_and_runs_out_without_redrawing_the_board(monkeypatch):
    app, now = timed_app()
    async with using(app) as user:
        await user.see("1:00")
        redrawn = []
        with monkeypatch.context() as patch:
            for widget in (Board, PointButton):
                patch.setattr(widget, "refresh", lambda *_, **__: redrawn.append(1))
            now[0] = 20
            await user.see(" 0:40")
            now[0] = 55
            await user.see("!0:05")
        assert not redrawn
        now[0] = 60
        await user.see("White ran out of time.")


async def test_the_clock_stops_at_the_menu_and_for_ctrl_z():
    app, now = timed_app()
    async with using(app) as user:
        now[0] = 7
        await user.press("q")
        now[0] = 500
        await user.press("2")
        await user.see("0:53")
        now[0] = 503
        app.app_suspend_signal.publish(app)
        now[0] = 900
        app.app_resume_signal.publish(app)
        await user.until(lambda: user.game.session.listener)
        now[0] = 905
        await user.see("0:45")


async def test_a_draw_offer_between_two_people():
    async with using(app_with("e5")) as user:
        await user.press("=")
        await user.see("Player 2 offers a draw.")
        await user.click("Decline")
        await user.see("The offer was declined.")
        await user.press("= y")
        await user.see("agreed to a draw")


async def test_a_bot_that_is_winning_declines_a_draw():
    async with using(app_with("a1 c5 a9 d5 i1 e5 i9 f5", players=YOU_FIRST)) as user:
        await user.press("=")
        await user.see("The offer was declined.")


async def test_the_computer_can_be_made_to_move_now(slow_bot):
    async with using(app_with("e5", players=YOU_FIRST)) as user:
        await user.until(slow_bot.thinking.is_set)
        await user.click("Move now")
        assert slow_bot.stops[0].is_set()
        slow_bot.go.set()
        await user.until(lambda: user.played == "e5 a1")


async def test_two_bots_play_each_other():
    bots = Player("A", "classic"), Player("B", "classic")
    async with using(app_with(rules=TIC_TAC_TOE, players=bots)) as user:
        await user.see("The board is full.")


async def add_engine(user, *commands):
    await user.press("s down enter end enter")
    for command in commands:
        await user.see("The command that starts")
        user.app.focused.value = command
        await user.press("enter")


async def test_an_engine_added_in_the_menu_that_crashes_loses_no_game(tmp_path, settings_file):
    settings_file.write_text("size = 9")
    crashed, script = tmp_path / "crashed", tmp_path / "engine.py"
    script.write_text(
        f"import pathlib, sys\nflag = pathlib.Path({str(crashed)!r})\n"
        "if not flag.exists(): flag.touch(); sys.exit(3)\n"
        "from gomoku_app.brain.command import main\nmain(['--level', 'casual'])"
    )
    async with using(app := app_at()) as user:
        await add_engine(user, "nope")
        await user.see("does not name a program")
        app.focused.value = shlex.join([sys.executable, str(script)])
        await user.press("enter")
        await user.see("Your engine")
        await user.press("1 enter")
        await user.see("Press ! to try again")
        await user.press("!")
        await user.until(lambda: len(user.game.state.moves) == 2)
    assert str(script) in settings_file.read_text()
    assert app_at().services.settings.opponent == app.services.settings.opponent != "classic"


async def test_an_engine_whose_path_has_a_space_needs_no_quotes(tmp_path):
    program = tmp_path / "My Engines" / "pbrain-heron"
    program.parent.mkdir()
    program.touch(0o755)
    async with using(app := app_at()) as user:
        await add_engine(user, str(program))
        await user.press("escape")
        await user.see("against heron")
    assert shlex.split(app.services.settings.engines["heron"]) == [str(program)]


async def test_an_engine_that_cannot_be_hurried_is_asked_for_a_quick_move(tmp_path):
    app = app_with("a1", Rules(9, 9), players=(Player(), Player(bot="slow")))
    app.services.remember(engines={"slow": scripted.command(tmp_path, "hang")})
    async with using(app) as user:
        await user.until(lambda: "hanging" in scripted.lines(tmp_path / "log"))
        await user.press("!")
        await user.see("Computer played A9")
        assert "INFO timeout_turn 100" in scripted.lines(tmp_path / "log")
        await user.press("escape")
        await user.until(lambda: scripted.all_ended(tmp_path))
