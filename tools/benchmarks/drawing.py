"""A cursor step in characters and in pixels: `python -m tools.benchmarks.drawing`."""

import tempfile
import time
from statistics import median

from tests.support.pixels import PixelTerminal

MOVES = "h8i9j8i8i7g9h9h7j6k5g10f11j7j9"
_KEYS = {"\x1b[C": (1, 0), "\x1b[A": (0, 1), "\x1b[D": (-1, 0), "\x1b[B": (0, -1)}


def walk(terminal: PixelTerminal, column: int, row: int) -> tuple[list[float], list[int]]:
    """Step the cursor three times round a square of eight points, from its lower left corner.

    Return the milliseconds and the bytes of each step.
    """
    times, sizes = [], []
    for key in [key for key in _KEYS for _ in range(2)] * 3:
        column, row = column + _KEYS[key][0], row + _KEYS[key][1]
        name, before = f"{chr(ord('A') + column)}{row + 1} ".encode(), len(terminal.output)
        began = time.perf_counter()
        terminal.send(key)
        terminal.until(lambda: name in terminal.output[before:])  # noqa: B023
        times.append(1000 * (time.perf_counter() - began))
        while terminal.read(0.08):
            pass
        sizes.append(len(terminal.output) - before)
    return times, sizes


def measure(graphics: str | None, size: tuple[int, int]) -> str:
    """Return the table's figures for one kind of graphics in one size of window."""
    game = ("play", "--as", "both", "--moves", MOVES)
    with (
        tempfile.TemporaryDirectory() as home,
        PixelTerminal(
            graphics, *game, size=size, GOMOKU_HOME=home, TERM="xterm-256color"
        ) as terminal,
    ):
        first = terminal.press("", "H8")
        terminal.press("\x1b[D\x1b[B", "G7")
        times, crowded = walk(terminal, 6, 6)
        terminal.press("\x1b[D" * 5, "B7")
        more_times, empty = walk(terminal, 1, 6)
    return (
        f"{median(times + more_times):.1f} ms | {max(empty):,} | {max(crowded):,} | "
        f"{len(first) // 1000} KB"
    )


def main() -> None:
    print("| Window | Drawn in | A step | Most bytes, empty points | Among stones | First screen |")
    print("|---|---|---|---|---|---|")
    for size in ((80, 24), (120, 30), (160, 50)):
        for graphics in (None, "kitty", "sixel"):
            name = (graphics or "characters").capitalize()
            print(f"| {size[0]}x{size[1]} | {name} | {measure(graphics, size)} |", flush=True)


if __name__ == "__main__":
    main()
