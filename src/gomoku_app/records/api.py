"""The public functions that read and write games.

They import the formats on first use, which keeps the app's start quick.
"""

import os
from collections.abc import Iterable

from gomoku_app.game import GomokuError, Record, Rule
from gomoku_app.records.values import Format, Reading, Writing


def read(
    data: bytes | str,
    name: str = "",
    *,
    size: int | tuple[int, int] | None = None,
    connect: int | None = None,
    rule: Rule | str | None = None,
    encoding: str | None = None,
) -> Reading:
    """Read the games in `data`, whose content decides the format.

    `name` is the file's name, for messages. `size` (one side, or width and height), `connect` and
    `rule` override what the data says, and `encoding` overrides the guess at its encoding. If no
    game can be read, raise GomokuError.
    """
    from gomoku_app.records.collection import Collection
    from gomoku_app.records.reader import Choices

    sides = (size, size) if isinstance(size, int) else size
    choices = Choices(sides, connect, Rule(rule) if rule else None, encoding)
    collection = Collection(data, name, choices, keeps_all=True)
    return Reading(list(collection), collection.warnings, collection.skipped)


def read_file(
    path: str | os.PathLike[str],
    *,
    size: int | tuple[int, int] | None = None,
    connect: int | None = None,
    rule: Rule | str | None = None,
    encoding: str | None = None,
) -> Reading:
    """Read the games in a file or an archive. The options are those of `read`."""
    from gomoku_app.records.disk import load

    name = os.fspath(path)
    return read(load(name), name, size=size, connect=connect, rule=rule, encoding=encoding)


def write(records: Iterable[Record], format: Format | str) -> Writing:
    """Return the games in a format, with a warning for each thing that it cannot hold."""
    from gomoku_app.records import formats

    return formats.write(list(records), formats.named(Format(format)))


def write_file(
    records: Iterable[Record], path: str | os.PathLike[str], *, force: bool = False
) -> list[GomokuError]:
    """Write the games in the format that the file's extension names, and return the warnings.

    The file is written whole or not at all, and only `force` replaces one that exists.
    """
    from gomoku_app.records import formats
    from gomoku_app.records.disk import save
    from gomoku_app.records.reader import in_file, naming

    name = os.fspath(path)
    with naming(name):
        writing = formats.write(list(records), formats.for_file(name))
    save(name, writing.data, force)
    return [in_file(name, warning) for warning in writing.warnings]
