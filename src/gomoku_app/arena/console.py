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
    """The exit status."""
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
    """Games that cannot go to `path` go to a temporary file, or else to standard error."""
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
    try:
        print(result, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):  # Whoever closes a pipe has read enough.
            _note(result)
        raise


def _note(text: str, outlasts_pipe: bool = True) -> None:
    """A log on a full disk is no reason to end a match, nor is a closed pipe with games to save."""
    try:
        print(text, file=sys.stderr)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        if is_closed_pipe(error) and not outlasts_pipe:
            raise


def _play(report: Report, jobs: int, outlasts_pipe: bool) -> None:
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
    """Any request to end acts as Ctrl+C, and a second one cannot break the saving."""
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
