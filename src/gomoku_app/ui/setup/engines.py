"""Adding another program as an opponent."""

import shlex
import shutil
from pathlib import Path

from gomoku_app.ai.gomocup.process import split_command
from gomoku_app.ai.levels import AUTO, find_level
from gomoku_app.config.settings import BOTS, PERSON, Settings, SettingsProblem
from gomoku_app.game import GomokuError


def find_program(command: str) -> Path:
    if not (found := shutil.which(split_command(command)[0])):
        raise GomokuError(SettingsProblem.NO_SUCH_PROGRAM, command=command)
    return Path(found).absolute()


def with_engine(settings: Settings, command: str) -> tuple[str, dict[str, str]]:
    """The name that it gets, and the engines with it among them."""
    program = find_program(command)
    name = stem = program.stem.removeprefix("pbrain-") or program.name
    copies = 1
    while name in (*settings.engines, AUTO, PERSON, BOTS) or find_level(name):
        copies += 1
        name = f"{stem} {copies}"
    # With its whole path, so that it still starts when the game is run from another folder.
    return name, settings.engines | {name: shlex.join([str(program), *split_command(command)[1:]])}
