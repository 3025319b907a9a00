"""How long a library of 10,000 games takes to open, and a large study to step through."""

import asyncio
import os
import random
import tempfile
import time
from contextlib import closing
from statistics import median

from textual.events import Key

from gomoku_app.config.folders import library_path
from gomoku_app.game import Position, Record, Rules
from gomoku_app.game.study import Study
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.ui.app import GomokuApp

GAMES = 10_000


def _game(rng: random.Random) -> Record:
    return Record.of_moves(Position.empty(Rules()), rng.sample(list(Rules().points()), 40))


def _study(size: int, rng: random.Random) -> Record:
    study = Study(_game(rng))
    for _ in range(size // 10):
        study.to_start()
        study.forward(rng.randrange(30))
        for _ in range(10):
            if not study.position.outcome:
                study.play(rng.choice(study.position.legal_points()))
    return study.record


async def _drawn(app: GomokuApp) -> None:
    done = asyncio.Event()
    app.screen.call_after_refresh(done.set)
    await done.wait()


async def _measure(rng: random.Random) -> None:
    app = GomokuApp()
    async with app.run_test() as pilot:
        await pilot.pause()
        began = time.perf_counter()
        app.show_library()
        await _drawn(app)
        print(f"library of {GAMES:,} games: {time.perf_counter() - began:.2f} s")
        for size in (0, 40_000):
            record = _study(size, rng)
            app.open_record(record, ply=0)
            await pilot.press("a" if not size else "home")
            steps = []
            for key in ["full_stop"] * 20 + ["comma"] * 20:
                began = time.perf_counter()
                app.screen.on_key(Key(key, None))
                await _drawn(app)
                steps.append(time.perf_counter() - began)
            moves = sum(1 for _ in record.root.walk()) - 1
            print(f"a step in {moves:,} moves: {median(steps) * 1000:.0f} ms")


def main() -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOMOKU_HOME"] = folder
        with closing(Library(library_path())) as library:
            library.add([row_for(_game(rng)) for _ in range(100)] * (GAMES // 100))
        asyncio.run(_measure(rng))


if __name__ == "__main__":
    main()
