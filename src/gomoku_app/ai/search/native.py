"""Python stand-ins for the C helpers in `native.pxd`, for when the search is interpreted."""

from mmap import mmap


def ints(memory: bytearray | mmap) -> "memoryview[int]":
    """Return the memory as an array of 32-bit integers."""
    return memoryview(memory).cast("i")


def shorts(memory: bytearray | mmap) -> "memoryview[int]":
    """Return the memory as an array of 16-bit integers."""
    return memoryview(memory).cast("h")


def words(memory: mmap) -> "memoryview[int]":
    """Return the memory as an array of 64-bit integers."""
    return memoryview(memory).cast("q")


def prefetch(words: "memoryview[int]", index: int) -> None:
    """Do nothing. Compiled, this starts to load a word into the processor's cache."""


def copy(
    source: "memoryview[int]", first: int, target: "memoryview[int]", to: int, count: int
) -> None:
    target[to : to + count] = source[first : first + count]


def zeros(count: int) -> list[int]:
    return [0] * count


def release_gil() -> object:
    """Do nothing. Compiled, this lets other threads run until `take_gil`."""
    return None


def take_gil(thread: object) -> None:
    """Do nothing. Compiled, this takes back the GIL that `release_gil` gave up."""
