"""Times the explorer in a made-up library, and the analysis board in a made-up book.

python -m tools.benchmarks.explorer [GAMES]
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from threading import Event

from gomoku_app.game import Colour, Ending, Outcome, Point, Position, Record, Rule, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.position import play_all
from gomoku_app.library.entries import row_for
from gomoku_app.library.explorer import games_at, moves_played, selection
from gomoku_app.library.indexing import update_index
from gomoku_app.library.library import Library
from gomoku_app.library.listing import ids_of
from gomoku_app.text.filter import GameFilter
from gomoku_app.ui import routes
from tests.support.driving import app_at, using
from tools.benchmarks.library import timed

RULES = Rules(rule=Rule.RENJU)
START, POINTS = Position.empty(RULES), list(RULES.points())
OPENINGS = [opening.stones(RULES) for opening in NAMED_OPENINGS.values()]
BOOK_MOVES = 40_000


def moves(rng: random.Random) -> list[Point]:
    """Return a named opening, of which some are far likelier, and then 17 to 57 random stones."""
    [first] = rng.choices(OPENINGS, [1 / rank for rank in range(1, 27)])
    return list(dict.fromkeys([*first, *rng.sample(POINTS, rng.randint(17, 57))]))


def game(rng: random.Random) -> Record:
    """Return a random game with players, a date and a result."""
    record = Record.of_moves(START, moves(rng))
    record.black, record.white = (f"No.{rng.randrange(5000):04}" for _ in Colour)
    record.date = f"{rng.randint(1990, 2025)}-04-06"
    record.result = Outcome(Ending.STATED, rng.choice([*Colour, None]))
    return record


def book(rng: random.Random) -> Record:
    """Return a record whose tree has at least BOOK_MOVES moves."""
    record, count = Record(START), 0
    while count < BOOK_MOVES:
        node, colour = record.root, Colour.BLACK
        for move in moves(rng)[:20]:
            known = next((child for child in node.children if child.move == move), None)
            node, colour, count = known or node.add(move, colour), colour.other, count + (not known)
    return record


def measure_library(path: Path, games: int) -> None:
    """Fill a library with random games, and print the times to index, filter and explore it."""
    rng = random.Random(1)
    with closing(Library(path)) as library:
        library.add(row_for(game(rng)) for _ in range(games))
        before = path.stat().st_size
        timed("index", lambda: update_index(library, float, Event()), 1)
        print(f"{before / 1e6:.0f} MB, and {(path.stat().st_size - before) / 1e6:.0f} MB of index")
        line, game_filter = library.record(1)[0].moves(), GameFilter(library)
        for words in ("", "renju 2000-2020", "black:No.0042"):
            among = selection(ids_of(library, game_filter.condition(words))) if words else None
            print(f"filtered by {words!r}")
            for stones in (0, 3, 20):
                question = library, play_all(START, line[:stones]), among
                timed(f"  moves after {stones} stones", lambda q=question: moves_played(*q))
        timed("the games after no stones", lambda: games_at(library, START, None, 200))


async def measure_screens() -> None:
    """Print the times to open the library, and to step through and reflect a large book."""
    async with using(app_at()) as user:
        began = time.perf_counter()
        await user.post(routes.OpenLibrary())
        await user.see("No.")
        print(f"{'open the library':44}{(time.perf_counter() - began) * 1000:10.1f} ms")
    async with using(app_at(routes.Analyse(book(random.Random(1)), ply=3))) as user:
        for title, keys in ("a step in the book", ". ,"), ("reflect the book", "| enter"):
            began = time.process_time()
            for _ in range(5):
                await user.press(keys)
                await user.drawn()
            each = (time.process_time() - began) / (10 if keys == ". ," else 5)
            print(f"{title:44}{each * 1000:10.1f} ms of processor time")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOMOKU_HOME"] = home
        measure_library(Path(home, "games.db"), int(sys.argv[1]) if sys.argv[1:] else 100_000)
        asyncio.run(measure_screens())


if __name__ == "__main__":
    main()
