"""Reads the games of a file or an archive one at a time, so that an import needs little memory."""

from collections.abc import Iterator

from gomoku_app.game import GomokuError, Record
from gomoku_app.records import formats, limits
from gomoku_app.records.archives import files_in, is_archive
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import Choices, Reader, ReadProblem, naming


class Collection:
    """An iterable over the games of a file or an archive.

    It yields at least one game or raises GomokuError. What cannot be read becomes a warning.
    """

    def __init__(self, data: bytes | str, name: str, choices: Choices, *, keeps_all: bool) -> None:
        """`keeps_all` says that the caller will hold all the games, so limits bind their sum."""
        self._data, self._name, self._choices, self._keeps_all = data, name, choices, keeps_all
        self.warnings: list[GomokuError] = []
        self.skipped = 0  # This counts games, and files of an archive.
        self.done = 0.0  # This is the share that has been read, from 0 to 1.

    def __iter__(self) -> Iterator[Record]:
        data = self._data
        with naming(self._name):
            limits.check(len(data), limits.MOST_BYTES, Limit.TOO_BIG)
            if isinstance(data, str) or not is_archive(data):
                yield from self._file(Reader(data, self._name, self._choices, self._keeps_all), 1)
                return
        moves = 0
        for count, record in enumerate(self._archive(data), 1):
            if self._keeps_all:  # Each file may be within the limits while their sum is not.
                moves += sum(1 for _ in record.root.walk())
                with naming(self._name):
                    limits.check(count, limits.MOST_GAMES, Limit.TOO_MANY_GAMES)
                    limits.check(moves, limits.MOST_MOVES, Limit.TOO_MANY_MOVES)
            yield record

    def _archive(self, data: bytes) -> Iterator[Record]:
        """Yield the games of every file in an archive. Raise only if no file can be read."""
        with naming(self._name):
            files = files_in(data)
        errors = []
        for index, (inner_path, member) in enumerate(files):
            path = "/".join(filter(None, [self._name, inner_path]))
            self.done = index / len(files)
            try:
                with naming(path):
                    if isinstance(member, GomokuError):
                        raise member
                    reader = Reader(member.read(), path, self._choices, self._keeps_all)
                    yield from self._file(reader, 1 / len(files))
            except GomokuError as error:
                errors.append(GomokuError(error.problem, **error.fields))  # This frees the file.
        if len(errors) == len(files):
            raise errors[0]
        self.warnings += errors
        self.skipped += len(errors)

    def _file(self, reader: Reader, share: float) -> Iterator[Record]:
        """Yield the games of one file, which makes up `share` of the whole for `done`."""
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
