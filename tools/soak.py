"""Random keys, clicks, pastes and resizes through the whole app: `python -m tools.soak`."""

import argparse
import asyncio
import gc
import os
import random
import tempfile
import threading
from collections import Counter
from contextlib import chdir
from pathlib import Path

from textual import events
from textual.pilot import Pilot

from gomoku_app.ai import Limits
from gomoku_app.play.state import MatchState
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.prompt import PromptScreen

_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz123456789,./:?[五",
    *["enter", "up", "down", "left", "right", "q"] * 4,
    *["escape", "tab", "space", "backspace", "home", "end", "pageup", "pagedown", "delete"],
]
_PASTES = [
    "h8i9j10",
    "h8 h8",
    "[bold]\x1b[2J",
    "a1 b1\nc3 d4\n",
    "(;SZ[9]RU[Renju]PB[[/\\]]AB[aa][bb]PL[W]C[五](;W[cc];W[dd];AE[aa];B[])(;W[ee]))",
    "(;SZ[3]LINE[3];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb])",
]
_SIZES = [(80, 24), (80, 24), (80, 24), (40, 16), (120, 40), (20, 6), (61, 30)]
_PATIENCE = 60  # Seconds for one event, after which it is a hang.


class _Soaked(GomokuApp):
    def exit(self, *_: object, **__: object) -> None:
        """Exit can be chosen, but the soak goes on."""


async def _event(pilot: Pilot[None], rng: random.Random) -> None:
    app, kind = pilot.app, rng.random()
    if isinstance(app.screen, PromptScreen):
        # Random text must not name a real program, or a file outside the scratch folder.
        await pilot.press(rng.choice(["5", "+", "full_stop", "enter", "escape", "escape"]))
    elif kind < 0.68:
        await pilot.press(rng.choice(_KEYS))
    elif kind < 0.97:
        where = rng.randrange(app.size.width), rng.randrange(app.size.height)
        await pilot.click(offset=where, button=rng.choice((1, 1, 1, 3)))
    elif kind < 0.98:
        app.post_message(events.Paste(rng.choice(_PASTES)))
    else:
        await pilot.resize_terminal(*rng.choice(_SIZES))


def _check_position(app: GomokuApp) -> None:
    if isinstance(app.screen, GameScreen) and (state := app.screen.state):
        steps = [turn.step for turn in state.turns[1:]]
        assert MatchState.begin(state.terms, steps).position == state.position
        assert app.screen.board.picture.position == state.position


async def soak(count: int, seed: int) -> Counter[str]:
    """How many of the events each screen got."""
    app, rng, seen = _Soaked(seed=seed, limits=Limits(0.2)), random.Random(seed), Counter[str]()
    async with app.run_test() as pilot:
        for _ in range(count):
            seen[type(app.screen).__name__] += 1
            await asyncio.wait_for(_event(pilot, rng), _PATIENCE)
            _check_position(app)
    return seen


def soak_in(folder: Path, count: int, seed: int) -> Counter[str]:
    before = set(threading.enumerate())
    with chdir(folder):
        seen = asyncio.run(soak(count, seed))
    left = [thread.name for thread in set(threading.enumerate()) - before]
    assert not left, f"threads left running: {left}"
    return seen


async def _memory_over_games(games: int) -> None:
    app = GomokuApp(seed=1)
    async with app.run_test() as pilot:
        await pilot.press("1")
        for number in range(1, games + 1):
            await pilot.pause()
            screen = app.get_screen("game", GameScreen)
            while app.screen is screen:
                if screen.state.to_act in screen.sitting.seats:
                    screen.place(app.rng.choice(screen.state.position.legal_points()))
                await asyncio.sleep(0.005)
            await pilot.pause()
            await pilot.press("1")
            if number % 50 == 0:
                gc.collect()
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                print(f"{number} games: {pages * os.sysconf('SC_PAGE_SIZE') >> 20} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOMOKU_HOME"] = f"{folder}/games"
        asyncio.run(_memory_over_games(options.games))
        os.environ["GOMOKU_HOME"] = f"{folder}/events"
        print(dict(soak_in(Path(folder), options.events, options.seed).most_common()))


if __name__ == "__main__":
    main()
