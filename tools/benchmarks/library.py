"""Times import, export and backup of a made-up RenjuNet database, beside a plain XML parse of it.

    python -m tools.benchmarks.library [GAMES]

Each row is a process of its own, so its peak memory is its own.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from gomoku_app.game import Point, Position, Record, Rules
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.library.listing import Condition, entries_of, ids_of
from gomoku_app.text.filter import GameFilter
from gomoku_app.text.library import COLUMNS

PLAYERS, TOURNAMENTS = 6000, 3000
NAMES = ["Ann", "Jörg", "Иван", "王芳", "中村"]
GOMOKU = [sys.executable, "-m", "gomoku_app"]
PARSE = "import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])"
INDEX = """
import threading
from gomoku_app.config.folders import library_path
from gomoku_app.library import indexing, library
indexing.update_index(library.Library(library_path()), float, threading.Event())
"""


def moves(rng: random.Random, points: list[Point]) -> list[Point]:
    """Return 20 to 60 random moves. In every other game, the last one makes five."""
    line = [Point(column, 7) for column in range(5, 10)]
    played = rng.sample([point for point in points if point not in line], rng.randint(20, 60))
    if rng.random() < 0.5:
        played[-9::2] = line
    return played


def rif(games: int) -> Iterator[str]:
    """Yield the lines of a made-up RenjuNet database with so many games."""
    rng, points = random.Random(1), list(Rules().points())
    yield '<?xml version="1.0"?>\n<database>\n<rules><rule id="1" name="RIF" category="1"/></rules>'
    yield "<players>"
    for number in range(PLAYERS):
        yield f'<player id="{number}" name="{rng.choice(NAMES)}" surname="No. {number}" city="1" />'
    yield "</players>\n<tournaments>"
    for number in range(TOURNAMENTS):
        yield f'<tournament id="{number}" name="Open {number}" start="2024-04-06" rule="1" />'
    yield "</tournaments>\n<games>"
    for number in range(games):
        black, white = rng.sample(range(PLAYERS), 2)
        yield (
            f'<game id="{number}" publisher="1" tournament="{number % TOURNAMENTS}" round="1"'
            f' rule="1" black="{black}" white="{white}" bresult="{rng.choice([0, 0.5, 1])}"'
            ' btime="" wtime="" opening="4" alt="g7" swap="R">\n'
            f"<move>{' '.join(map(str, moves(rng, points)))}</move>\n</game>"
        )
    yield "</games>\n</database>"


def measure(title: str, command: list[str], home: Path) -> None:
    """Run a command with this home folder, and print its time, its peak memory and its output."""
    began, environment = time.perf_counter(), os.environ | {"GOMOKU_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.read().strip() if process.stdout else ""
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    seconds = f"{time.perf_counter() - began:6.1f} s ({usage.ru_utime + usage.ru_stime:5.1f} s CPU)"
    print(f"{title:26}{seconds}{megabytes:6.0f} MB  {said}")


def timed(title: str, work: Callable[[], object], times: int = 5) -> None:
    """Run `work` so many times, and print its median processor time."""
    spans = []
    for _ in range(times):
        began = time.process_time()
        work()
        spans.append(time.process_time() - began)
    print(f"{title:44}{median(spans) * 1000:10.1f} ms of processor time", flush=True)


def measure_list(path: Path) -> None:
    """Print how long it takes to list, sort and filter the library at `path`."""
    with closing(Library(path)) as library:
        game_filter = GameFilter(library)

        def listed(words: str) -> None:
            entries_of(library, ids_of(library, game_filter.condition(words))[:200])

        timed("read every row, for comparison", library.entries, 1)
        timed("list the games", partial(listed, ""))
        timed("sort by Black", lambda: ids_of(library, Condition(), COLUMNS["black"].order))
        timed("prepare the filter, once", lambda: game_filter.texts, 1)
        for words in ("ann", "black:иван 2020-", "event:Open 7", "wins 12"):
            timed(f"filter by {words!r}", partial(listed, words))


def measure_use(path: Path) -> None:
    """Print how long it takes to save a move in the library at `path`."""
    played, slot, savings = moves(random.Random(1), list(Rules().points())), None, []
    with closing(Library(path)) as library:
        library.check()
        for count in range(len(played)):
            began = time.perf_counter()
            record = Record.of_moves(Position.empty(Rules()), played[:count])
            slot = library.save(row_for(record), slot)
            savings.append(time.perf_counter() - began)
    print(f"{'save a move (median)':26}{median(savings) * 1000:6.1f} ms")


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 200_000
    with tempfile.TemporaryDirectory() as name:
        home, source, export = Path(name, "home"), f"{name}/games.rif", f"{name}/all.sgf"
        with Path(source).open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in rif(games))
        print(f"{games:,} games, {Path(source).stat().st_size / 1e6:.0f} MB")
        measure("ElementTree.parse alone", [sys.executable, "-c", PARSE, source], home)
        measure("import the .rif", [*GOMOKU, "import", source], home)
        measure("index", [sys.executable, "-c", INDEX], home)
        measure_list(home / "games.db")
        measure("export", [*GOMOKU, "export", export], home)
        measure("import the export", [*GOMOKU, "import", export], Path(name, "imported"))
        measure("backup", [*GOMOKU, "backup", f"{name}/all.zip"], home)
        measure("restore", [*GOMOKU, "restore", f"{name}/all.zip"], Path(name, "restored"))
        measure_use(home / "games.db")


if __name__ == "__main__":
    main()
