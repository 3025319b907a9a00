"""Starts a program so that it and its children end with the app, even if the app is killed."""

import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

if sys.platform == "win32":
    from gomoku_app.windows import Job

    class Keeper:
        def __init__(self) -> None:
            self._job = Job()

        def start(self, command: list[str], folder: Path | None) -> Popen[bytes]:
            # Without our console, so that it neither gets our Ctrl+C nor draws on the board.
            flags = subprocess.CREATE_NO_WINDOW
            process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder, creationflags=flags
            )
            self._job.add(process.pid)
            return process

        def dismiss(self) -> None:
            self._job.close()

else:
    # Waits for the end of a pipe that only the app holds, and then kills its own process group.
    # Linux's parent-death signal would not do, as it follows the thread that started the engine.
    _SHELL = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]

    class Keeper:
        def __init__(self) -> None:
            self._shell = Popen(_SHELL, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)

        def start(self, command: list[str], folder: Path | None) -> Popen[bytes]:
            group = self._shell.pid
            return Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder, process_group=group
            )

        def dismiss(self) -> None:
            self._shell.communicate()
