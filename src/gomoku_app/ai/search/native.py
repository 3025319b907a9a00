"""What stands in, when the search is interpreted, for the C in `native.pxd`."""

from mmap import mmap


def ints(memory: bytearray | mmap) -> "memoryview[int]":
    return memoryview(memory).cast("i")


def shorts(memory: bytearray | mmap) -> "memoryview[int]":
    return memoryview(memory).cast("h")


def words(memory: mmap) -> "memoryview[int]":
    return memoryview(memory).cast("q")


def prefetch(words: "memoryview[int]", index: int) -> None:
    pass


def copy(
    source: "memoryview[int]", first: int, target: "memoryview[int]", to: int, count: int
) -> None:
    target[to : to + count] = source[first : first + count]


def zeros(count: int) -> list[int]:
    return [0] * count


def release_gil() -> object:
    return None


def take_gil(thread: object) -> None:
    pass
