"""What holds for the keys of all screens."""

import importlib
import pkgutil
from collections import defaultdict

import pytest
from textual.binding import Binding
from textual.command import CommandPalette
from textual.widgets import OptionList

from gomoku_app import ui
from gomoku_app.ui.screen import BaseScreen
from tests.support.driving import app_with, using
from tests.support.scenes import SCENES

# The same meaning on another kind of screen. Arrows, Tab, Enter and digits pick from what is shown.
ALIKE = [
    {"undo", "step(-1)", "choose('undo')"},
    {"redo", "step(1)"},
    {"hint", "find_win", "try_again", "study('try_again')"},
    {"review", "choose('review')"},
    {"delete", "clear"},
    {"abort", "resign", "skip"},
    {"save", "finish"},
    {"to_end", "solution"},
    {"mistake(1)", "preview(1)"},
    {"mistake(-1)", "preview(-1)"},
    # The one key with two meanings: set up, and on the screens that teach, show me.
    {"open('set-up')", "set_up", "solution", "lesson", "study('lesson')"},
    {"threats", "threat"},
    {"rename", "correct"},
    {"app.help", "back"},  # The key that opens the help also closes it.
]
PICKING = {*"0123456789hjkl", "left", "right", "up", "down", "enter", "space", "tab"}


def descendants(cls):
    return [each for child in cls.__subclasses__() for each in (child, *descendants(child))]


def test_a_key_has_one_meaning_on_every_screen():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        importlib.import_module(module.name)
    actions = defaultdict(set)
    for screen in descendants(BaseScreen):
        for binding in Binding.make_bindings(vars(screen).get("BINDINGS", [])):
            actions[binding.key].add(binding.action)
    assert len(actions) > 40
    assert actions["escape"] == actions["q"] == {"back"}
    for key in actions.keys() - PICKING:
        assert len(actions[key]) == 1 or any(actions[key] <= alike for alike in ALIKE), key


async def test_with_no_letter_keys_the_palette_and_the_help_reach_a_command():
    async with using(app_with("e5 a1")) as user:
        await user.press("г ctrl+p")
        await user.at(CommandPalette)
        await user.see("Copy the moves")
        await user.press("up enter")
        await user.until(lambda: user.played == "e5")
        await user.press("f1")
        await user.click("Play again what you took back")
        await user.until(lambda: user.played == "e5 a1")


@pytest.mark.parametrize("key", ["pageup", "pagedown"])
async def test_paging_a_list_that_has_no_room_does_nothing(key):
    async with using(app_with("e5"), size=(20, 4)) as user:
        await user.press("ctrl+p")
        await user.until(lambda: user.screen.query_one(OptionList).highlighted == 0)
        await user.press(key)
        assert user.screen.query_one(OptionList).highlighted == 0


async def test_the_palettes_cursor_does_not_blink():
    async with using(app_with("e5")) as user:
        await user.press("ctrl+p")
        await user.see("Copy the moves")
        assert not user.app.focused.cursor_blink


@pytest.mark.parametrize(("scene", "key"), [("library", "/"), ("library", "i"), ("study", ";")])
async def test_no_text_fields_cursor_blinks(scene, key):
    async with using(SCENES[scene].app()) as user:
        await user.press(key)
        assert not user.app.focused.cursor_blink
