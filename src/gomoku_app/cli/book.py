"""`gomoku book`: opening books, and the commands that import, show, export and grow them."""

import argparse
import json
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_app.cli.library import expanded
from gomoku_app.cli.long_work import progress_bar, stop_on_interrupt
from gomoku_app.cli.options import (
    Commands,
    Parser,
    add_board,
    add_command,
    add_encoding,
    add_force,
    rules_from,
    seconds,
    whole_number,
)
from gomoku_app.cli.sources import add_reading, choices_from, print_warnings, reading_of
from gomoku_app.config.folders import books_path
from gomoku_app.game import Rule, Rules
from gomoku_app.text import _, plain
from gomoku_app.text import books as words

if TYPE_CHECKING:
    from gomoku_app.books.book import BookLine
    from gomoku_app.books.importing import Source
    from gomoku_app.books.page import Page
    from gomoku_app.books.results import Value

_BUILT_IN = {"built-in:renju": Rule.RENJU, "built-in:freestyle": Rule.FREESTYLE}
_EXAMPLES = {
    "import": "gomoku book import mine d4.lib studies/\ngomoku book import mine built-in:renju",
    "list": "gomoku book list",
    "show": "gomoku book show mine h8h9i9",
    "export": "gomoku book export mine mine.lib --encoding gbk",
    "grow": "gomoku book grow mine h8h9i9 --time 600",
}


def add_to(commands: Commands) -> None:
    """Add `gomoku book` and its own commands."""
    about, examples = _("keep opening books"), "\n".join(_EXAMPLES.values())
    book = commands.add_parser("book", help=about, description=about, examples=examples)
    own = book.add_subparsers(title=_("commands"), metavar="COMMAND", required=True)

    about = _("make a book, or merge into it")
    parser = _with_name(add_command(own, "import", run_import, about, _EXAMPLES["import"]))
    about = _("a game file, a folder, an archive, moves, built-in:renju or built-in:freestyle")
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=about)
    add_reading(parser)

    add_command(own, "list", run_list, _("list the books"), _EXAMPLES["list"])

    about = _("print a position's moves and notes")
    parser = _with_moves(add_command(own, "show", run_show, about, _EXAMPLES["show"]))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))

    about = _("write a book as .lib or .sgf")
    parser = _with_name(add_command(own, "export", run_export, about, _EXAMPLES["export"]))
    parser.add_argument("target", metavar="OUT", help=_("a file ending in .lib or .sgf"))
    add_encoding(parser)
    add_force(parser)

    about = _("have the engine extend a book from a position")
    parser = _with_moves(add_command(own, "grow", run_grow, about, _EXAMPLES["grow"]))
    about = _("seconds for it all (default: 60)")
    parser.add_argument("--time", type=seconds, default=60, metavar="S", help=about)
    about = _("nodes to search in each position (default: 250000)")
    parser.add_argument("--nodes", type=whole_number(1), metavar="N", help=about)
    add_board(parser)


def run_import(options: argparse.Namespace) -> int:
    """Merge the sources into the book, and print what that added."""
    from gomoku_app.books.importing import import_into
    from gomoku_app.books.shelf import open_shelf
    from gomoku_app.records.reader import Choices

    def source_of(text: str) -> "Source":
        if text in _BUILT_IN:
            return Rules(rule=_BUILT_IN[text])
        return Path(text) if os.path.lexists(text) else reading_of(text or "?", options)

    sources = list(map(source_of, expanded(options.sources)))
    choices = Choices(**choices_from(options))
    with (
        open_shelf(books_path(), create=True) as shelf,
        progress_bar(_("Working..."), has_end=False) as show,
    ):
        report = import_into(
            shelf, options.name, sources, choices, report=lambda n: show(0, words.merged_so_far(n))
        )
    print_warnings(report.warnings)
    print(words.merge_summary(report))
    return 0


def run_list(options: argparse.Namespace) -> int:
    from gomoku_app.books.shelf import open_shelf

    with open_shelf(books_path()) as shelf:
        lines = [f"{plain(b.name)}  {words.about_book(b.rules, b.size())}" for b in shelf.books()]
    print("\n".join(lines) or _("There are no books yet. gomoku book import makes one."))
    return 0


def run_show(options: argparse.Namespace) -> int:
    from gomoku_app.books.page import page_at
    from gomoku_app.books.shelf import open_shelf

    with open_shelf(books_path()) as shelf:
        book = shelf.book(options.name)
        page = page_at(book, (line := _line(options, book.rules)).position)
    print(json.dumps(_facts(page)) if options.json else _text(page, line))
    return 0


def run_export(options: argparse.Namespace) -> int:
    from gomoku_app.books.exporting import export_book
    from gomoku_app.books.shelf import open_shelf
    from gomoku_app.records.disk import check_writable

    check_writable(options.target, options.force)
    with open_shelf(books_path()) as shelf:
        book = shelf.book(options.name)
        warnings = export_book(book, options.target, options.force, options.encoding)
    print_warnings(warnings)
    print(_("Saved as {path}").format(path=plain(options.target)))
    return 0


def run_grow(options: argparse.Namespace) -> int:
    """Grow the book, which is made if there is none. Ctrl+C stops it and keeps the work."""
    from gomoku_app.ai import Limits
    from gomoku_app.books.growing import Growth, grow
    from gomoku_app.books.shelf import open_shelf

    def report(growth: Growth) -> None:
        show((time.monotonic() - began) / options.time, words.growth_summary(growth, position))

    with open_shelf(books_path(), create=True, patience=60) as shelf:
        with shelf.writing():
            book = shelf.find(options.name) or shelf.create(options.name, rules_from(options))
            position = (line := _line(options, book.rules)).position
        with progress_bar(_("Thinking...")) as show, stop_on_interrupt() as stop:
            began = time.monotonic()
            growth = grow(shelf, book, line, Limits(options.time, options.nodes), stop, report)
    print(words.growth_summary(growth, position))
    return 130 if stop.is_set() else 0


def _with_name(parser: Parser) -> Parser:
    parser.add_argument("name", metavar="NAME", help=_("the book's name"))
    return parser


def _with_moves(parser: Parser) -> Parser:
    about = _("moves such as h8i9j10, or a game file (default: the empty board)")
    _with_name(parser).add_argument("moves", nargs="*", metavar="MOVES", help=about)
    return parser


def _line(options: argparse.Namespace, rules: Rules) -> "BookLine":
    """Return the line that MOVES gives, on the book's board."""
    from gomoku_app.books.book import BookLine
    from gomoku_app.game.study import playable

    size = f"{rules.width}x{rules.height}"
    board = argparse.Namespace(size=size, connect=rules.connect, rule=rules.rule, encoding=None)
    reading = reading_of(" ".join(options.moves), board)
    for warning in reading.warnings:  # A line that was cut short would give another position.
        raise warning
    start, moves = playable(reading.records[0].start, reading.records[0].root.main_line())
    return BookLine(start, tuple(moves))


def _facts(page: "Page") -> dict[str, object]:
    """Return the keys of `show --json`."""
    moves = [
        {"move": str(listed.move), "comment": comment, "mine": listed.is_mine}
        | {"transposition": listed.is_transposition}
        | _value_facts(value)
        for listed, value, comment in page.moves
    ]
    return {
        "in_book": page.is_in_book,
        "comment": page.notes.comment,
        "marks": [str(point) for point in sorted(page.notes.marks)],
        "labels": {str(point): text for point, text in sorted(page.notes.labels.items())},
        "depth": page.search and page.search.analysis.depth,
        "moves": moves,
    } | _value_facts(page.value)


def _value_facts(value: "Value | None") -> dict[str, object]:
    return {"chance": value and round(value.chance, 3), "win_in": value and value.win_in}


def _text(page: "Page", line: "BookLine") -> str:
    """Return a position as a diagram, followed by its notes and its moves."""
    from gomoku_app.game.notation import diagram
    from gomoku_app.text.game import move_name, to_play

    position = page.position
    marks = " ".join(map(move_name, sorted(page.notes.marks)))
    lines = [
        diagram(position, line.moves[-1] if line.moves else None),
        to_play(position.to_move, position.rules),
        "" if page.is_in_book else _("This position is not in the book."),
        words.verdict_on(position, page.value),
        plain(page.notes.comment, lines=True),
        marks and _("Marked: {points}").format(points=marks),
        *(f"{move_name(p)}: {plain(text)}" for p, text in sorted(page.notes.labels.items())),
        *(f"  {move_name(m.listed.move):4} {words.about_move(m)}".rstrip() for m in page.moves),
    ]
    return "\n".join(filter(None, lines))
