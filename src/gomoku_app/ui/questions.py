"""The menu's follow-up questions. Each hands its answer on, or nothing if it is cancelled."""

import shlex
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_app.ai.gomocup.process import split_command
from gomoku_app.config.settings import BOTS, PERSON, SettingsProblem
from gomoku_app.game import GomokuError
from gomoku_app.play.terms import TimeControl
from gomoku_app.text import _
from gomoku_app.ui.choices import Question, bot_options
from gomoku_app.ui.screens.custom import CustomScreen
from gomoku_app.ui.screens.picker import PickerScreen
from gomoku_app.ui.screens.prompt import PromptScreen
from gomoku_app.ui.widgets.chooser import Option

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp


def ask(app: "GomokuApp", question: Question, take: Callable[[object], object]) -> None:
    if question is Question.BOARD:
        app.ask(CustomScreen(app.settings.rules), take)
    elif question is Question.CLOCK:
        text = _("Minutes each, then seconds added a move: 5+3")
        prompt = PromptScreen(text, check=TimeControl.parse)
        app.ask(prompt, lambda clock: take(str(TimeControl.parse(clock))))
    else:
        prompt = PromptScreen(_("The command that starts a Gomocup engine"), check=_program)
        app.ask(prompt, lambda command: take(_add_engine(app, command)))


def ask_for_bots(app: "GomokuApp", then: Callable[[], object]) -> None:
    def pick(title: str, setting: str, following: Callable[[], object]) -> None:
        def picked(option: Option) -> None:
            app.remember(None, **{setting: option.value})
            following()

        index = app.settings.bots.index(getattr(app.settings, setting))
        app.ask(PickerScreen(title, bot_options(app.settings), index), picked)

    pick(_("Who plays Black?"), "black_bot", lambda: pick(_("Who plays White?"), "white_bot", then))


def _program(command: str) -> Path:
    if not (found := shutil.which(split_command(command)[0])):
        raise GomokuError(SettingsProblem.NO_SUCH_PROGRAM, command=command)
    return Path(found).absolute()


def _add_engine(app: "GomokuApp", command: str) -> str:
    program = _program(command)
    name = stem = program.stem.removeprefix("pbrain-") or program.name
    copies = 1
    while name in (*app.settings.bots, PERSON, BOTS):
        copies += 1
        name = f"{stem} {copies}"
    # With its whole path, so that it still starts when the game is run from another folder.
    whole = shlex.join([str(program), *split_command(command)[1:]])
    app.remember(engines=app.settings.engines | {name: whole})
    return name
