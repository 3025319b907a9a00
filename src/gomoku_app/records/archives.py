"""Lists and unpacks zip, gzip and tar archives, in memory."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple, cast

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records import limits
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import ReadProblem

_DEEPEST = 3  # This allows a zip inside a .tar.gz.
_SIGNATURE_BYTES = 265  # Tar's signature ends here.
_CHUNK_BYTES = 1 << 16


class ArchiveProblem(Problem):
    CANNOT_UNPACK = N_("It cannot be unpacked ({cause}).")
    PACKING = N_("It is packed with a password or an unusual method. Unpack it first.")
    NESTED = N_("It is an archive inside others. Unpack it first.")


class Member(NamedTuple):
    """A file in an archive."""

    name: str  # This is empty for the one file in a gzip archive.
    size: int
    open: Callable[[], IO[bytes]]

    def read(self, most: int | None = None) -> bytes:
        """Unpack the file, or only its first `most` bytes. Damage raises GomokuError."""
        with _unpacking(), self.open() as file:
            return file.read(most or self.size + 1)


def is_archive(data: bytes) -> bool:
    """Tell from its first bytes whether a file is a zip, gzip or tar archive."""
    return _kind(data) is not None


def is_hidden(name: str) -> bool:
    """Tell whether a file or folder is one that an operating system adds, such as .DS_Store."""
    litter = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    return litter or (name.startswith(".") and bool(name.strip(".")))


def files_in(data: bytes) -> list[tuple[str, Member | GomokuError]]:
    """List the files in an archive and in the archives inside it, each with its path.

    A file that cannot be unpacked is listed with its error. All the archives share the limits, and
    passing one raises GomokuError at once, before any game is read.
    """
    return list(_Unpacker().files(data, "", depth=1))


class _Unpacker:
    """Walks an archive and those inside it, and counts what they hold against the limits."""

    def __init__(self) -> None:
        self._members = self._bytes_listed = self._bytes_in_memory = 0

    def files(
        self, data: bytes, path: str, depth: int
    ) -> Iterator[tuple[str, Member | GomokuError]]:
        """Yield each file under this archive with its path, or with its error if it has one."""
        with _unpacking():
            members = [member for member in self._list(data) if self._admit(member)]
        if not members:
            raise GomokuError(ReadProblem.EMPTY)
        for member in members:
            inner_path = "/".join(filter(None, [path, member.name]))
            try:
                if not is_archive(member.read(_SIGNATURE_BYTES)):
                    self._bytes_listed += member.size
                    limits.check(self._bytes_listed, limits.MOST_BYTES, Limit.UNPACKS_TOO_BIG)
                    yield inner_path, member
                elif depth == _DEEPEST:
                    yield inner_path, GomokuError(ArchiveProblem.NESTED)
                else:
                    if member.name:  # The content of a gzip archive is in memory already.
                        self._reserve(member.size)
                    yield from self.files(member.read(), inner_path, depth + 1)
            except GomokuError as error:
                if isinstance(error.problem, Limit):
                    raise
                yield inner_path, error

    def _admit(self, member: Member) -> bool:
        """Count a file against the limit, and tell whether it is worth reading."""
        self._members += 1
        limits.check(self._members, limits.MOST_MEMBERS, Limit.TOO_MANY_FILES)
        return not any(map(is_hidden, member.name.split("/")))

    def _reserve(self, size: int) -> None:
        """Count bytes that stay in memory until the whole archive has been read."""
        self._bytes_in_memory += size
        limits.check(self._bytes_in_memory, limits.MOST_BYTES, Limit.UNPACKS_TOO_BIG)

    def _list(self, data: bytes) -> Iterator[Member]:
        """Yield the files that are directly in an archive of any kind."""
        kind = _kind(data)
        return self._gzip(data) if kind == "gzip" else _zip(data) if kind == "zip" else _tar(data)

    def _gzip(self, data: bytes) -> Iterator[Member]:
        """Unpack a gzip archive in chunks, because the size that it states cannot be trusted."""
        import gzip

        unpacked, file = io.BytesIO(), gzip.GzipFile(fileobj=io.BytesIO(data))
        while chunk := file.read(_CHUNK_BYTES):
            self._reserve(len(chunk))
            unpacked.write(chunk)
        content = unpacked.getvalue()
        yield Member("", len(content), partial(io.BytesIO, content))


def _kind(data: bytes) -> str | None:
    """Return "zip", "gzip" or "tar" if the data starts as one does, and otherwise None."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if data.startswith(b"\x1f\x8b\x08"):
        return "gzip"
    return "tar" if data.startswith((b"ustar\0", b"ustar  \0"), 257) else None


def _zip(data: bytes) -> Iterator[Member]:
    """Yield the files of a zip archive, without unpacking them yet."""
    import zipfile

    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        # Python unpacks the other methods with no bound on their size.
        is_usual = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if info.flag_bits & 1 or not is_usual:
            raise GomokuError(ArchiveProblem.PACKING)
        return archive.open(info)

    limits.check(data.count(b"PK\x01\x02"), limits.MOST_MEMBERS, Limit.TOO_MANY_FILES)
    archive = zipfile.ZipFile(io.BytesIO(data))
    for info in archive.infolist():
        if not info.is_dir():
            yield Member(info.filename or "?", info.file_size, partial(open_member, info))


def _tar(data: bytes) -> Iterator[Member]:
    """Yield the regular files of a tar archive."""
    import tarfile

    def open_member(info: tarfile.TarInfo) -> IO[bytes]:
        return cast(IO[bytes], archive.extractfile(info))

    archive = tarfile.TarFile(fileobj=io.BytesIO(data))
    for info in archive:
        if info.isfile():
            yield Member(info.name or "?", info.size, partial(open_member, info))


@contextmanager
def _unpacking() -> Iterator[None]:
    """Turn whatever the archive libraries raise inside the block into a GomokuError."""
    try:
        yield
    except GomokuError:
        raise
    except Exception as error:  # Damage comes out of these libraries as a dozen unrelated types.
        raise GomokuError(ArchiveProblem.CANNOT_UNPACK, cause=cause_of(error)) from None
