"""Zip, gzip and tar, unpacked in memory."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records import limits
from gomoku_app.records.limits import Limit


class ArchiveProblem(Problem):
    CANNOT_UNPACK = N_("It cannot be unpacked ({cause}).")
    PACKING = N_("It is packed with a password or an unusual method. Unpack it first.")
    NESTED = N_("It is an archive inside others. Unpack it first.")


class Member(NamedTuple):
    name: str  # Empty for what gzip holds.
    size: int
    load: Callable[[], bytes]


def members(data: bytes) -> list[Member] | None:
    """The files in an archive, or None if it is no archive."""
    with _unpacking():
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            found = _zip(data)
        elif data.startswith(b"\x1f\x8b\x08"):
            found = _gzip(data)
        elif data.startswith((b"ustar\0", b"ustar  \0"), 257):
            found = _tar(data)
        else:
            return None
    return [member for member in found if not any(map(is_hidden, member.name.split("/")))]


def is_hidden(name: str) -> bool:
    """What a system leaves among a player's files."""
    litter = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    return litter or (name.startswith(".") and bool(name.strip(".")))


def _zip(data: bytes) -> list[Member]:
    import zipfile

    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        # Python unpacks the other methods with no bound on their size.
        if info.flag_bits & 1 or info.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise GomokuError(ArchiveProblem.PACKING)
        return archive.open(info)

    limits.check(data.count(b"PK\x01\x02"), limits.MOST_MEMBERS, Limit.TOO_MANY_FILES)
    archive = zipfile.ZipFile(io.BytesIO(data))
    return [
        _member(info.filename, info.file_size, partial(open_member, info))
        for info in archive.infolist()
        if not info.is_dir()
    ]


def _gzip(data: bytes) -> list[Member]:
    import gzip

    content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MOST_BYTES + 1)
    return [Member("", len(content), lambda: content)]


def _tar(data: bytes) -> list[Member]:
    import tarfile

    archive = tarfile.TarFile(fileobj=io.BytesIO(data))
    return [
        _member(info.name, info.size, partial(archive.extractfile, info))
        for info in archive
        if info.isfile()
    ]


def _member(name: str, size: int, open_member: Callable[[], Any]) -> Member:
    def load() -> bytes:
        with _unpacking(), open_member() as file:
            return bytes(file.read(size + 1))

    return Member(name, size, load)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except GomokuError:
        raise
    except Exception as error:  # Damage comes out of these libraries as a dozen unrelated types.
        raise GomokuError(ArchiveProblem.CANNOT_UNPACK, cause=cause_of(error)) from None
