"""Time and memory to read and write large trees, beside sgfmill.

    python -m tools.benchmarks.records

Each row runs in a process of its own, so its peak memory is its own. Times are processor time.
"""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from sgfmill import sgf

from gomoku_app.game import Point, Rules
from gomoku_app.game.notation import names_of
from gomoku_app.records import read, write

SIZES = (40_000, 400_000)
BRANCH = 40  # Moves in each variation or game.


def branches(moves: int) -> list[list[Point]]:
    """Return random lines of play that together have so many moves."""
    rng, points = random.Random(1), list(Rules().points())
    return [rng.sample(points, BRANCH) for _ in range(moves // BRANCH)]


def sgf_tree(moves: int) -> bytes:
    """Return an SGF file with so many moves, in branches from the root."""

    def node(index: int, point: Point) -> str:
        return f";{'BW'[index % 2]}[{chr(97 + point.column)}{chr(97 + point.row)}]"

    lines = ("".join(map(node, range(BRANCH), branch)) for branch in branches(moves))
    return f"(;GM[4]SZ[15]({')('.join(lines)}))".encode()


def renlib_tree(moves: int) -> bytes:
    """Return a RenLib file with so many moves, in branches from the root."""
    data = bytearray(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10)
    for branch in branches(moves):
        for point, flags in zip(branch, [0x80, *[0] * (BRANCH - 2), 0x40], strict=True):
            data += bytes([point.row << 4 | point.column + 1, flags])
    data[1 - 2 * BRANCH] = 0  # The last branch has no sibling.
    return bytes(data)


def move_lists(moves: int) -> bytes:
    """Return a text with so many moves, one game a line."""
    return "\n".join(map(names_of, branches(moves))).encode()


def sgfmill_read(data: bytes) -> list[object]:
    """Read SGF with sgfmill and ask for every move, since it decodes them only on demand."""
    stack, moves = [sgf.Sgf_game.from_bytes(data).get_root()], []
    while stack:
        node = stack.pop()
        moves.append(node.get_move())
        stack.extend(node)
    return moves


JOBS = {
    "read SGF": (sgf_tree, read),
    "read SGF, sgfmill": (sgf_tree, sgfmill_read),
    "read RenLib": (renlib_tree, read),
    "read move lists": (move_lists, read),
    "write SGF": (lambda moves: read(sgf_tree(moves)).records, lambda games: write(games, "sgf")),
    "write SGF, sgfmill": (
        lambda moves: sgf.Sgf_game.from_bytes(sgf_tree(moves)),
        sgf.Sgf_game.serialise,
    ),
}


def measure(job: str, moves: int) -> tuple[float, float]:
    """Run one job on so many moves, and return its processor time and the peak memory in MB."""
    prepare, run = JOBS[job]
    data = prepare(moves)
    start = time.process_time()
    run(data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print(f"{'':20}" + "".join(f"{moves:>14,} moves" for moves in SIZES))
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for job in JOBS:
            results = [pool.submit(measure, job, moves).result() for moves in SIZES]
            print(f"{job:20}" + "".join(f"{s:10.2f} s{mb:5.0f} MB" for s, mb in results))


if __name__ == "__main__":
    main()
