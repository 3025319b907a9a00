"""`gomoku import` and `gomoku export`: games into the library, and out of it."""

import argparse
import os
import sys
from contextlib import closing
from glob import glob
from pathlib import Path

from gomoku_app.cli import streams
from gomoku_app.cli.long_work import progress_bar, stop_on_interrupt
from gomoku_app.cli.options import Commands, add_command, add_force, name_ending_in
from gomoku_app.cli.sources import add_reading, choices_from, print_warnings, reading_of
from gomoku_app.config.folders import library_path, unsaved_folder
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.text import _, ngettext, plain

_IMPORT_EXAMPLES = """\
gomoku import games.txt --me ann     your games from PlayOK
gomoku import renjunet.rif.gz books/
gomoku import all.sgf                what gomoku export wrote"""
_EXPORT_EXAMPLES = "gomoku export all.sgf"


class ExportProblem(Problem):
    EMPTY = N_("The library has no games yet.")


def add_to(commands: Commands) -> None:
    """Add `gomoku import` and `gomoku export` to the commands."""
    about = _("add games to the library")
    parser = add_command(commands, "import", run_import, about, _IMPORT_EXAMPLES)
    about = _("a game file, a folder, a zip or gzip archive, or - for standard input")
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=about)
    parser.add_argument("--me", metavar="NAME", help=_("the player in these games who is you"))
    add_reading(parser)

    about = _("write the whole library as SGF")
    parser = add_command(commands, "export", run_export, about, _EXPORT_EXAMPLES)
    about = _("a file ending in .sgf")
    parser.add_argument("target", type=name_ending_in(".sgf"), metavar="OUT", help=about)
    add_force(parser)


def run_import(options: argparse.Namespace) -> int:
    """Import the sources and print a summary. Return 1 if nothing in them could be read."""
    from gomoku_app.library.importing import import_sources
    from gomoku_app.library.library import Library
    from gomoku_app.records.reader import Choices
    from gomoku_app.text.library import import_summary

    choices = Choices(**choices_from(options))
    sources = [
        Path(source) if os.path.lexists(source) else reading_of(source or "?", options)
        for source in expanded(options.sources)
    ]
    with (
        closing(Library(library_path())) as library,
        progress_bar(_("Importing")) as show,
        stop_on_interrupt() as stop,
    ):
        report = import_sources(
            library, sources, me=options.me, report=show, stop=stop, choices=choices
        )
    print_warnings(report.warnings)
    error, report.error = report.error, None
    print(import_summary(report))
    if error:
        raise error
    if report.stopped:
        return 130
    return 0 if report.added or report.duplicates or report.has_standing else 1


def expanded(names: list[str]) -> list[str]:
    """Expand patterns such as *.sgf on Windows, whose shells leave that to the program."""
    if sys.platform != "win32":
        return names
    return [each for name in names for each in sorted(glob(name)) or [name]]  # noqa: PTH207


def run_export(options: argparse.Namespace) -> int:
    """Write the export. If the library could not be read whole, say so and return 1."""
    from gomoku_app.library.exporting import export
    from gomoku_app.library.library import Library
    from gomoku_app.records.disk import check_writable, save

    check_writable(options.target, options.force)
    with closing(Library(library_path())) as library:
        data, games, unreadable, trouble = export(library, unsaved_folder())
    if data:
        save(options.target, data, options.force)
        done = ngettext("Wrote {count} game to {path}.", "Wrote {count} games to {path}.", games)
        print(done.format(count=games, path=plain(options.target)))
    if unreadable:
        lost = ngettext(
            "{count} game could not be read.", "{count} games could not be read.", unreadable
        )
        streams.note(f"gomoku: {lost.format(count=unreadable)}")
    if trouble or not (data or unreadable):
        raise trouble or GomokuError(ExportProblem.EMPTY)
    return 1 if unreadable else 0
