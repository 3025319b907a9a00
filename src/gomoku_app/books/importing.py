"""Merges games and files into a book."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gomoku_app.books import built_in
from gomoku_app.books.book import Book
from gomoku_app.books.keys import Frame
from gomoku_app.books.notes import Notes
from gomoku_app.books.shelf import Shelf
from gomoku_app.game import PASS, GomokuError, Move, Node, Record, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.study import Study
from gomoku_app.language import N_
from gomoku_app.records import Reading
from gomoku_app.records.archives import is_hidden
from gomoku_app.records.collection import Collection
from gomoku_app.records.disk import load
from gomoku_app.records.formats import FORMATS
from gomoku_app.records.formats.renlib import RenLibProblem
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import Choices, ReadProblem

# A source is a file or a folder, games that have been read, or the rules of a built-in book.
Source = Path | Reading | Rules

_BATCH = 20_000
_DAMAGE = {ReadProblem.CUT_SHORT, ReadProblem.GAME_SKIPPED, RenLibProblem.BYTES_SKIPPED, *Limit}


class MergeProblem(Problem):
    OTHER_BOARD = N_('The book "{name}" is for {book}, and this game is for {game}.')
    UNCHANGED = N_("{cause} The book was left as it was.")
    DAMAGED = N_(
        "{cause} The file is damaged, so the book was left as it was. gomoku convert can rescue"
        " the part that is readable."
    )
    NO_GAMES = N_("There are no game files in {name}.")
    STOPPED = N_("The import was stopped.")


class MergeReport(NamedTuple):
    """What a merge added to a book."""

    name: str
    moves: int
    notes: int  # This counts the positions whose comment, marks or labels gained something.
    warnings: list[GomokuError]


def import_into(
    shelf: Shelf,
    name: str,
    sources: Sequence[Source],
    choices: Choices | None = None,
    stop: Event | None = None,
    report: Callable[[int], object] = lambda moves: None,
) -> MergeReport:
    """Merge files, folders, archives and readings into a book, which is made if there is none.

    All of them come in or none does: an unreadable file, or `stop`, raises GomokuError. Now and
    then `report` is given the number of moves that have been added.
    """
    warnings: list[GomokuError] = []
    try:
        records = _records(sources, choices or Choices(), warnings)
        return merge(shelf, name, records, stop, report)._replace(warnings=warnings)
    except GomokuError as cause:
        if cause.problem is MergeProblem.DAMAGED:
            raise
        raise GomokuError(MergeProblem.UNCHANGED, cause=cause) from None


def merge(
    shelf: Shelf,
    name: str,
    records: Iterable[Record | Rules],
    stop: Event | None = None,
    report: Callable[[int], object] = lambda moves: None,
) -> MergeReport:
    """Merge games with all their variations, or built-in books by their rules, into a book.

    A new book takes the rules of the first of them.
    """
    with shelf.writing():
        merger = None
        for record in records:
            rules = record if isinstance(record, Rules) else record.rules
            if not merger:
                book = shelf.find(name) or shelf.create(name, rules)
                merger = _Merger(book, stop or Event(), report)
            if (game := _board(rules)) != (board := _board(merger.book.rules)):
                raise GomokuError(MergeProblem.OTHER_BOARD, name=name, book=board, game=game)
            if isinstance(record, Rules):
                merger.add_built_in(record)
            else:
                merger.add(record)
        if not merger:
            return MergeReport(shelf.book(name).name, 0, 0, [])
        merger.flush()
        return MergeReport(merger.book.name, merger.moves, merger.notes, [])


class _Merger:
    """Adds records to a book, with their moves in batches."""

    def __init__(self, book: Book, stop: Event, report: Callable[[int], object]) -> None:
        self.book, self._stop, self._report = book, stop, report
        self.moves = self.notes = 0
        self._batch: list[tuple[int, int, int, int]] = []

    def add(self, record: Record) -> None:
        """Add all of a record's variations to the book, and merge its notes with those there."""
        book, rules = self.book, record.rules
        book.add_start(record.start)
        stack = [(record.root, Frame.of(record.start))]
        while stack:
            node, frame = stack.pop()
            if node.setup:
                frame = self._set_up(record, node)
            if node.move is not None:
                if node.colour is not frame.to_move:
                    frame = self._step(frame, PASS)
                frame = self._step(frame, node.move)
            if (node.comment or node.properties) and (notes := Notes.on(node, rules)):
                book.set_notes(frame, book.notes(frame).merged(notes))
                self.notes += any(change.table == "notes" for change in book.changes)
                book.changes.clear()
            for child in reversed(node.children):
                stack.append((child, frame))

    def add_built_in(self, rules: Rules) -> None:
        self.flush()
        built_in.copy_into(self.book, rules)
        self.moves += sum(change.table == "moves" for change in self.book.changes)
        self.book.changes.clear()

    def flush(self) -> None:
        """Write the moves that have been collected, or raise GomokuError if asked to stop."""
        if self._stop.is_set():
            raise GomokuError(MergeProblem.STOPPED)
        self._batch.sort()  # Neighbouring keys share their pages of the file.
        first = self.book.new_rank(len(self._batch))
        query = f"INSERT OR IGNORE INTO moves VALUES ({self.book.id}, ?1, ?2, ?4, {first} + ?3, 0)"
        self.moves += self.book.database.executemany(query, self._batch).rowcount
        self._batch.clear()
        self._report(self.moves)

    def _step(self, frame: Frame, move: Move) -> Frame:
        """Collect a move, and return the frame after it."""
        after = frame.after(move)
        self._batch.append((frame.key, after.key, len(self._batch), frame.number_of(move)))
        if len(self._batch) == _BATCH:
            self.flush()
        return after

    def _set_up(self, record: Record, node: Node) -> Frame:
        """Make the position that a node sets up into a start, and return its frame."""
        assert node.setup and node.parent
        study = Study(record)
        study.go_to(node.parent)
        self.book.add_start(position := node.setup.after(study.position))
        return Frame.of(position)


def _board(rules: Rules) -> str:
    """Return a board's size, and the length of its winning line unless that is five."""
    return f"{rules.width}x{rules.height}" + f" ({rules.connect})" * (rules.connect != 5)


def _records(
    sources: Sequence[Source], choices: Choices, warnings: list[GomokuError]
) -> Iterator[Record | Rules]:
    """Yield the sources' games and add their warnings to the list, or raise if one is damaged."""
    for source in sources:
        if isinstance(source, Rules):
            yield source
            continue
        for file in _files(source) if isinstance(source, Path) and source.is_dir() else [source]:
            games: Reading | Collection
            if isinstance(file, Reading):
                yield from (games := file).records
            else:
                games = Collection(load(str(file)), str(file), choices, keeps_all=False)
                yield from games
            if damage := next(filter(_is_damage, games.warnings), None):
                raise GomokuError(MergeProblem.DAMAGED, cause=damage)
            warnings += games.warnings


def _files(folder: Path) -> list[Path]:
    """Return the visible files under a folder whose endings are those of game files."""
    endings = {row.suffix for row in FORMATS} - {"", ".txt"}  # Those are mostly read-me files.
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in endings
        and path.is_file()
        and not any(map(is_hidden, path.relative_to(folder).parts))
    ]
    if not files:
        raise GomokuError(MergeProblem.NO_GAMES, name=folder)
    return files


def _is_damage(warning: object) -> bool:
    """Tell whether a warning, or its cause, says that part of a file could not be read."""
    return isinstance(warning, GomokuError) and (
        warning.problem in _DAMAGE or _is_damage(warning.fields.get("cause"))
    )
