"""The games of a file or an archive, one at a time."""

from collections.abc import Iterator

from gomoku_app.game import GomokuError, Record
from gomoku_app.records import formats, limits
from gomoku_app.records.archives import ArchiveProblem, members
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import Choices, Reader, ReadProblem, naming

_DEEPEST = 3  # As for a zip in a .tar.gz.


class Collection:
    """Iterating gives at least one game, or raises. What cannot be read becomes a warning."""

    def __init__(self, data: bytes | str, name: str, choices: Choices, *, keeps_all: bool) -> None:
        """`keeps_all` says that the games will all be in memory at once."""
        self._data, self._name, self._choices, self._keeps_all = data, name, choices, keeps_all
        self._unpacked = 0
        self.warnings: list[GomokuError] = []
        self.skipped = 0  # Games, and files of an archive.
        self.done = 0.0  # The share that has been read.

    def __iter__(self) -> Iterator[Record]:
        moves = 0
        for count, record in enumerate(self._games(self._data, self._name, 1, depth=0), 1):
            if self._keeps_all and self._unpacked:  # Its files may each be within the limits.
                moves += sum(1 for _ in record.root.walk())
                with naming(self._name):
                    limits.check(count, limits.MOST_GAMES, Limit.TOO_MANY_GAMES)
                    limits.check(moves, limits.MOST_MOVES, Limit.TOO_MANY_MOVES)
            yield record

    def _games(self, data: bytes | str, name: str, share: float, depth: int) -> Iterator[Record]:
        """`share` is the part of the whole that `data` is."""
        with naming(name):
            limits.check(len(data), limits.MOST_BYTES, Limit.TOO_BIG)
            if isinstance(data, str) or (inside := members(data)) is None:
                yield from self._file(Reader(data, name, self._choices, self._keeps_all), share)
                return
            if depth == _DEEPEST or not inside:
                raise GomokuError(ArchiveProblem.NESTED if inside else ReadProblem.EMPTY)
            size = sum(member.size for member in inside)
            self._unpacked += max(0, size - len(data)) if depth else size  # No byte counts twice.
            limits.check(self._unpacked, limits.MOST_BYTES, Limit.UNPACKS_TOO_BIG)
        start, errors = self.done, []
        for index, member in enumerate(inside):
            path = "/".join(filter(None, [name, member.name]))
            self.done = start + share * index / len(inside)
            try:
                with naming(path):
                    content = member.load()
                yield from self._games(content, path, share / len(inside), depth + 1)
            except GomokuError as error:
                errors.append(error.with_traceback(None))
        if len(errors) == len(inside):
            raise errors[0]
        self.warnings += errors
        self.skipped += len(errors)

    def _file(self, reader: Reader, share: float) -> Iterator[Record]:
        start, record = self.done, None
        try:
            for record in formats.read(reader):
                self.done = start + share * reader.done
                yield record
        finally:  # The caller may stop half-way.
            if record:
                self.warnings += reader.warnings()
                self.skipped += reader.skipped
        if not record:
            nothing = GomokuError(ReadProblem.NO_GAME if reader.data else ReadProblem.EMPTY)
            raise reader.failures[0][1] if reader.failures else nothing
