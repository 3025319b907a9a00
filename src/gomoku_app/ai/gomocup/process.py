"""An engine's running program. Nothing it does can block its caller, and it ends with the app."""

import os
import re
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO

from gomoku_app.ai.gomocup.keeper import Keeper
from gomoku_app.ai.gomocup.protocol import read_lines
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_

_POLL = 0.01
_MOST_OUTPUT = 8 << 20  # Bytes between two requests.
_LINE_COST = 100  # Bytes that a line counts for beyond its own.
_LAST_WORDS = 0.2  # Seconds for what an ended engine wrote to be read.


class EngineProblem(Problem):
    BAD_COMMAND = N_('The engine command "{command}" is empty or has a quote that is not closed.')
    NOT_FOUND = N_('The engine\'s program "{program}" was not found.')
    CANNOT_START = N_("The engine {engine} could not be started: {reason}.")
    CRASHED = N_("The engine {engine} quit without answering ({status}).")
    CRASHED_SAYING = N_(
        'The engine {engine} quit without answering ({status}). Its last words: "{text}"'
    )
    SILENT = N_("The engine {engine} did not answer within {seconds} s.")
    ENDLESS_OUTPUT = N_("The engine {engine} keeps writing and does not answer.")
    STOPPED = N_("The engine {engine} was stopped before it had a move.")


def split_command(command: str) -> list[str]:
    """Split a command into words as a shell would, except that a file's path needs no quotes."""
    whole = os.path.expanduser(command.strip())  # noqa: PTH111 (Path would drop a leading ./)
    if os.path.isfile(whole):  # noqa: PTH113 (Path raises on a name that is too long)
        return [whole]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":  # There a backslash belongs to a path.
        lexer.escape = ""
    with suppress(ValueError):
        words = list(lexer)
        if words and words[0] and "\0" not in command:
            return [os.path.expanduser(word) for word in words]  # noqa: PTH111
    raise GomokuError(EngineProblem.BAD_COMMAND, command=command)


class EngineProcess:
    """A running engine, whose pipes are read and written by background threads."""

    def __init__(self, words: list[str], name: str) -> None:
        self._name = name
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._unread: SimpleQueue[str] = SimpleQueue()
        self._written = 0
        self._last_complaint = ""
        self._killing, self._is_killed = Lock(), False
        self._keeper = Keeper()
        try:
            self._process = _start(words, name, self._keeper)
        except GomokuError:
            self._keeper.dismiss()
            raise
        self._readers = [
            _in_background(self._read, self._process.stdout, self._unread.put),
            _in_background(self._read, self._process.stderr, self._note_complaint),
        ]
        _in_background(self._write, self._process.stdin)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, lines: Iterable[str]) -> None:
        """Queue these lines for the engine, without waiting for it to read them."""
        self._unsent.put("".join(f"{line}\r\n" for line in lines).encode())

    def forget_output(self) -> None:
        """Drop what the engine has written so far, so that it is not taken for the next answer."""
        for _ in range(self._unread.qsize()):
            self._unread.get()
        self._written = 0

    def expect(self, pattern: re.Pattern[str], seconds: float, stop: Event) -> str | None:
        """Wait for the engine's next line that matches, and return it, or None once `stop` is set.

        Raise GomokuError if the engine ends, floods its output or takes more than `seconds`.
        """
        deadline, has_ended = time.monotonic() + seconds, False
        while not stop.is_set():
            try:
                if pattern.fullmatch(line := self._unread.get(timeout=_POLL)):
                    return line
            except Empty:
                if has_ended or self._is_killed:
                    raise self._why_it_ended() from None
                if has_ended := not self.is_running:
                    for reader in self._readers:
                        reader.join(_LAST_WORDS)
                    continue
                if self._written > _MOST_OUTPUT:
                    raise GomokuError(EngineProblem.ENDLESS_OUTPUT, engine=self._name) from None
            if time.monotonic() > deadline:
                raise GomokuError(EngineProblem.SILENT, engine=self._name, seconds=f"{seconds:.3g}")
        return None

    def end(self, seconds: float) -> None:
        """Send END and return at once. The engine is killed unless it leaves within `seconds`."""

        def wait_and_kill() -> None:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
            self.kill()

        self.send(["END"])
        Thread(target=wait_and_kill, daemon=False).start()  # Python waits for it before it exits.

    def kill(self) -> None:
        with self._killing:
            if self._is_killed:
                return
            self._is_killed = True
            self._unsent.put(None)
            self._process.kill()
            self._keeper.dismiss()
        # A large process takes a while to go, and nobody should wait for that.
        _in_background(self._process.wait)

    def _why_it_ended(self) -> GomokuError:
        """Return the error that says how the engine ended, with its last line of stderr."""
        if self._is_killed:
            return GomokuError(EngineProblem.STOPPED, engine=self._name)
        code, text = self._process.returncode, self._last_complaint
        status = signal.strsignal(-code) if code < 0 else f"exit {code}"
        problem = EngineProblem.CRASHED_SAYING if text else EngineProblem.CRASHED
        return GomokuError(problem, engine=self._name, status=status, text=text)

    def _note_complaint(self, line: str) -> None:
        self._last_complaint = line

    def _read(self, pipe: IO[bytes], take: Callable[[str], None]) -> None:
        """Give each line from the pipe to `take`, pausing while the engine floods it."""
        with pipe:
            for line in read_lines(pipe.fileno()):
                self._written += len(line) + _LINE_COST
                # A flood is left in the pipe, where it costs the app neither memory nor time.
                while self._written > _MOST_OUTPUT and not self._is_killed:
                    time.sleep(_POLL)
                if line.strip():
                    take(line.strip())

    def _write(self, pipe: IO[bytes]) -> None:
        """Write the queued lines to the pipe until the engine is killed."""
        with suppress(OSError), pipe:
            for data in iter(self._unsent.get, None):
                pipe.write(data)
                pipe.flush()


def _start(words: list[str], name: str, keeper: Keeper) -> "subprocess.Popen[bytes]":
    """Start the program, and raise GomokuError if that fails."""
    # Engines look for their data in the current folder. Arguments may be relative to ours.
    program, folder, command = Path(words[0]), None, words
    if len(words) == 1 and program.name != words[0]:
        command, folder = [str(program.absolute())], program.absolute().parent
    try:
        return keeper.start(command, folder)
    except FileNotFoundError:
        raise GomokuError(EngineProblem.NOT_FOUND, program=words[0]) from None
    except OSError as error:
        reason = cause_of(error).replace("%1", program.name)  # Windows leaves the name out.
        raise GomokuError(EngineProblem.CANNOT_START, engine=name, reason=reason) from None


def _in_background(work: Callable[..., object], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
