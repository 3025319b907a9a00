"""Play many games, then send random keys, clicks, pastes and resizes: `python -m tools.soak`."""

import argparse
import asyncio
import ctypes
import gc
import os
import tempfile
from pathlib import Path

from tests.support.driving import app_at, using
from tests.support.soak import soak_in


async def _memory_over_games(games: int) -> None:
    """Play random games against the computer, and print the memory in use after every 50."""
    async with using(app := app_at()) as user:
        for number in range(1, games + 1):
            await user.press("1")
            while user.screen is user.game:
                if user.game.session.state.to_act in user.game.session.seats:
                    user.game.place(
                        app.services.rng.choice(user.game.state.position.legal_points())
                    )
                await asyncio.sleep(0.005)
            if number % 50 == 0:
                _print_memory(number, "games")


def _print_memory(number: int, things: str) -> None:
    """Print the resident memory, once all that is free has been given back. It needs glibc."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    print(f"{number} {things}: {pages * os.sysconf('SC_PAGE_SIZE') >> 20} MB", flush=True)


def _after_event(number: int) -> None:
    if number % 1000 == 0:
        _print_memory(number, "events")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--hosted-events", type=int, default=5_000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOMOKU_HOME"] = f"{folder}/games"
        asyncio.run(_memory_over_games(options.games))
        for hosted, count in enumerate((options.events, options.hosted_events)):
            os.environ["GOMOKU_HOME"] = f"{folder}/events-{hosted}"
            seen = soak_in(
                Path(folder), count, options.seed, hosted=bool(hosted), after_event=_after_event
            )
            print(dict(seen.most_common()))


if __name__ == "__main__":
    main()
