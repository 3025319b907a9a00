"""Times a made-up book of a million positions, beside reading its file alone.

    python -m tools.benchmarks.books [POSITIONS]

Each command is a process of its own, so its peak memory is its own.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gomoku_app.books.page import page_at
from gomoku_app.books.shelf import open_shelf
from gomoku_app.game import PASS, Colour, Point, Position, Record, Rules
from gomoku_app.records.formats.renlib import layout
from gomoku_app.ui import routes
from tests.support.driving import app_at, using
from tools.benchmarks.library import GOMOKU, measure, timed

READ = "import sys, gomoku_app.records as records; records.read_file(sys.argv[1])"
CENTRE = Rules().centre
CODES = [layout.code_of(point) for point in Rules().points() if 0 < point.distance(CENTRE) <= 5]


def renlib_file(positions: int) -> bytes:
    """Return a .lib of so many random moves. It forks every few moves, and 2% have a comment."""
    rng, data = random.Random(1), bytearray((layout.MAGIC + b"\3\0").ljust(layout.HEADER, b"\xff"))
    stack = [((layout.code_of(CENTRE),), positions, False)]
    while stack:
        line, size, has_sibling = stack.pop()
        has_comment = rng.random() < 0.02
        flags = layout.SIBLING * has_sibling | layout.LEAF * (size == 1)
        data += bytes([line[-1], flags | layout.COMMENT * has_comment])
        data += b"Black wins by force\0" * has_comment
        count = min(size - 1, rng.choice([1, 1, 2, 4]) if size > 8 else 1)
        codes = [code for code in rng.sample(CODES, count + len(line)) if code not in line][:count]
        for number, code in enumerate(codes):
            stack.append(((*line, code), (size - 1 + number) // count, number > 0))
    return bytes(data)


async def measure_screen() -> None:
    """Print the processor time to open the book on the board and to step in it, beside a tree's."""
    tree = Record.of_moves(Position.empty(Rules()), [Point(n, n * n % 15) for n in range(15)])
    tree.root.add(PASS, Colour.BLACK)  # With a variation, it opens without the engine.
    places = {
        "a small tree": lambda: routes.Analyse(tree, ply=0),
        "the book": lambda: routes.OpenBook("big"),
    }
    async with using(app_at()) as user:
        for name, route in places.items():
            openings, steps = [], []
            for _ in range(5):
                await user.rest()
                began = time.process_time()
                await user.post(route())
                await user.rest()
                openings.append(time.process_time() - began)
                for _ in range(5):
                    began = time.process_time()
                    await user.press(".")
                    await user.drawn()
                    steps.append(time.process_time() - began)
                await user.press("escape")
            for title, spans in (f"open {name}", openings), (f"a step in {name}", steps):
                print(f"{title:44}{median(spans) * 1000:10.1f} ms of processor time")


def main() -> None:
    positions = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with tempfile.TemporaryDirectory() as name:
        home, source = Path(name, "home"), Path(name, "big.lib")
        source.write_bytes(renlib_file(positions))
        measure("read it alone", [sys.executable, "-c", READ, str(source)], home)
        measure("book import", [*GOMOKU, "book", "import", "big", str(source)], home)
        measure("book list", [*GOMOKU, "book", "list"], home)
        measure("book export", [*GOMOKU, "book", "export", "big", f"{name}/out.lib"], home)
        print(f"books.db has {(home / 'books.db').stat().st_size / 1e6:.0f} MB")

        def look_up() -> None:
            with open_shelf(home / "books.db") as shelf:
                page_at(shelf.book("big"), Position.empty(Rules()).play(CENTRE))

        timed("open the file and read a position", look_up)
        os.environ["GOMOKU_HOME"] = str(home)
        asyncio.run(measure_screen())


if __name__ == "__main__":
    main()
