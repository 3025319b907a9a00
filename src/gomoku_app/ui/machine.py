"""Access to the machine that the app runs on. A host's visitor is given none of it.

Only this module of the interface may turn typed text into a path, or start another program.
`lint-imports` enforces that. Each import waits until it is needed, so that the menu opens quickly.
"""

import shlex
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_app.ai.levels import AUTO, find_level
from gomoku_app.config.folders import settings_path
from gomoku_app.config.settings import BOTS, PERSON, Settings, SettingsProblem
from gomoku_app.game import GomokuError

if TYPE_CHECKING:
    from gomoku_app.ai.analyser import Analyser
    from gomoku_app.ai.gomocup.engine import Engine


class Files:
    """Finds the files that the player names."""

    def typed_path(self, text: str) -> Path:
        """Return the path that the player typed, which need not exist."""
        from gomoku_app.records.paths import typed_path

        return typed_path(text)

    def dropped_paths(self, text: str) -> list[Path]:
        """Return the files and folders that a paste names, or nothing unless all of them exist."""
        from gomoku_app.records.paths import dropped_paths

        return dropped_paths(text)

    def settings_path(self) -> Path:
        return settings_path()


class Engines:
    """Finds and starts other programs that speak the Gomocup protocol."""

    def opponent(self, command: str) -> "Engine":
        """Return the engine that `command` starts, ready to play a game."""
        from gomoku_app.ai.gomocup.engine import Engine

        return Engine(command)

    def analyser(self, command: str, name: str) -> "Analyser":
        """Return the engine that `command` starts, ready to list the best moves."""
        from gomoku_app.ai.gomocup.analyser import EngineAnalyser

        return EngineAnalyser(command, name)

    def find_program(self, command: str) -> Path:
        """Return the path of the program that `command` runs, or raise GomokuError."""
        from gomoku_app.ai.gomocup.process import split_command

        if not (found := shutil.which(split_command(command)[0])):
            raise GomokuError(SettingsProblem.NO_SUCH_PROGRAM, command=command)
        return Path(found).absolute()

    def new_entry(self, settings: Settings, command: str) -> tuple[str, str]:
        """Return an unused name for an engine, and the command to keep in the settings.

        The command has the program's whole path, so that it works from any folder.
        """
        from gomoku_app.ai.gomocup.process import split_command

        program = self.find_program(command)
        name = stem = program.stem.removeprefix("pbrain-") or program.name
        copies = 1
        while name in (*settings.engines, AUTO, PERSON, BOTS) or find_level(name):
            copies += 1
            name = f"{stem} {copies}"
        return name, shlex.join([str(program), *split_command(command)[1:]])
