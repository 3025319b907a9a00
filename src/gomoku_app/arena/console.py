"""Runs a match at a terminal. However it ends, the games that were finished count."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from tempfile import NamedTemporaryFile

from gomoku_app import records
from gomoku_app.arena.report import Report
from gomoku_app.game import GomokuError, Record
from gomoku_app.game.errors import Problem, is_closed_pipe
from gomoku_app.language import N_
from gomoku_app.text import _, explain

_INTERRUPTED = 130
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
_ENDS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_LOG_EVERY = 10  # Games, where there is no terminal for a bar.


class SaveProblem(Problem):
    SAVED_ELSEWHERE = N_("{cause} The games are in {path} instead.")
    PRINTED = N_("{cause} The games are printed above instead.")


def run(report: Report, jobs: int, sgf: str | None, force: bool, as_json: bool) -> int:
    """Play the match, save its games, print its result, and return the exit status."""
    with _interrupted_once() as ignore_interrupts:
        try:
            _play(report, jobs, outlasts_pipe=bool(sgf))
        except KeyboardInterrupt:
            return _INTERRUPTED
        finally:
            ignore_interrupts()
            try:
                if sgf and report.standings.played:
                    _save(report.records(date.today().isoformat()), sgf, force)
            finally:
                _print(json.dumps(report.facts()) if as_json else "\n".join(report.lines()))
    return 0


def _save(games: list[Record], path: str, force: bool) -> None:
    """Write the games to `path`. If that fails, keep them elsewhere and raise an error.

    They then go to a temporary file, or else to standard error.
    """
    try:
        records.write_file(games, path, force=force)
    except GomokuError as cause:
        data = records.write(games, records.Format.SGF).data
        try:
            with NamedTemporaryFile(prefix="gomoku-match-", suffix=".sgf", delete=False) as spare:
                spare.write(data)
        except OSError:
            _note(data.decode())
            raise GomokuError(SaveProblem.PRINTED, cause=cause) from None
        raise GomokuError(SaveProblem.SAVED_ELSEWHERE, cause=cause, path=spare.name) from None


def _print(result: str) -> None:
    """Print the result, or if standard output fails, write it to standard error and raise."""
    try:
        print(result, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):  # Whoever closes a pipe has read enough.
            _note(result)
        raise


def _note(text: str, outlasts_pipe: bool = True) -> None:
    """Write a line to standard error, and silence that stream if the write fails.

    A full disk is no reason to end a match. A closed pipe is, unless `outlasts_pipe` is set.
    """
    try:
        print(text, file=sys.stderr)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        if is_closed_pipe(error) and not outlasts_pipe:
            raise


def _play(report: Report, jobs: int, outlasts_pipe: bool) -> None:
    """Play the games and add them to the standings, until they end or the test is decided."""
    note = partial(_note, outlasts_pipe=outlasts_pipe)
    with _progress(report, note) as show, closing(report.match.play(jobs)) as games:
        for played in games:
            report.standings.add(played)
            if failure := played.game.failure:
                notice = _("Game {number} is forfeited. {cause}")
                cause = explain(failure)
                note(notice.format(number=played.number + 1, cause=cause))
            show(len(report.standings.played))
            if report.is_decided():
                return


@contextmanager
def _progress(report: Report, note: Callable[[str], None]) -> Iterator[Callable[[int], None]]:
    """Give a function that shows how many games are done: a bar, or lines in a log."""
    total = report.match.games

    def log(done: int) -> None:
        if done % _LOG_EVERY == 0 and done < total:
            note(f"{done}/{total} {report.progress()}")

    if not sys.stderr.isatty():
        yield log
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.BarColumn(bar_width=20),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        refresh_per_second=2,
        transient=True,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done, description=report.progress())


@contextmanager
def _interrupted_once() -> Iterator[Callable[[], None]]:
    """Turn the first signal to end into KeyboardInterrupt, and ignore any after it.

    It gives a function that starts to ignore them at once, so that none can break the saving.
    """
    before = {number: signal.getsignal(number) for number in _ENDS}
    heeded = [number for number in _ENDS if before[number] != signal.SIG_IGN]  # As under nohup.
    is_ending = False

    def ignore() -> None:
        nonlocal is_ending
        is_ending = True

    def interrupt(*_: object) -> None:
        if not is_ending:
            ignore()
            raise KeyboardInterrupt

    for number in heeded:
        signal.signal(number, interrupt)
    try:
        yield ignore
    finally:
        for number in heeded:
            signal.signal(number, before[number])
