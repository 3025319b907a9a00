"""Runs a match at a terminal. However it ends, the games that were finished count."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date

from gomoku_app import records
from gomoku_app.arena.report import Report
from gomoku_app.text import _, explain

_INTERRUPTED = 130
_ENDS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_LOG_EVERY = 10  # Games, where there is no terminal for a bar.


def run(report: Report, jobs: int, sgf: str | None, force: bool, as_json: bool) -> int:
    """The exit status."""
    with _interrupted_once() as ignore_interrupts:
        try:
            _play(report, jobs)
        except KeyboardInterrupt:
            return _INTERRUPTED
        finally:
            ignore_interrupts()
            try:
                if sgf and report.standings.played:
                    records.write_file(report.records(date.today().isoformat()), sgf, force=force)
            finally:
                print(json.dumps(report.facts()) if as_json else "\n".join(report.lines()))
    return 0


def _play(report: Report, jobs: int) -> None:
    with _progress(report) as show, closing(report.match.play(jobs)) as games:
        for played in games:
            report.standings.add(played)
            if failure := played.game.failure:
                notice = _("Game {number} is forfeited. {cause}")
                cause = explain(failure)
                print(notice.format(number=played.number + 1, cause=cause), file=sys.stderr)
            show(len(report.standings.played))
            if report.is_decided():
                return


@contextmanager
def _progress(report: Report) -> Iterator[Callable[[int], None]]:
    total = report.match.games

    def log(done: int) -> None:
        if done % _LOG_EVERY == 0 and done < total:
            print(f"{done}/{total} {report.progress()}", file=sys.stderr)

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
