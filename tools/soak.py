"""Random keys, clicks, pastes and resizes through the whole app: `python -m tools.soak`."""

import argparse
import asyncio
import gc
import os
import random
import tempfile
import threading
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

from textual import events
from textual.geometry import Size
from textual.keys import key_to_character

from gomoku_app.ai import Limits
from gomoku_app.play.state import MatchState
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.screens.menu import MenuScreen
from tools.lobby_scenes import Club
from tools.soak_crowd import Crowd

# No slash, so that a typed file name stays in the scratch folder.
_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz123456789五",
    *["comma", "full_stop", "colon", "question_mark", "left_square_bracket"],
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


def _key(name: str) -> events.Key:
    character = key_to_character(name) if len(name) > 1 else name
    return events.Key(name, character)


def _events(app: GomokuApp, rng: random.Random) -> list[events.Event]:
    """As the terminal's driver would post them."""
    kind = rng.random()
    if kind < 0.68:
        return [_key(rng.choice(_KEYS))]
    if kind < 0.97:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        button = rng.choice((1, 1, 1, 3))
        steps = (events.MouseMove, events.MouseDown, events.MouseUp)
        return [step(None, x, y, 0, 0, button, False, False, False) for step in steps]
    if kind < 0.98:
        return [events.Paste(rng.choice(_PASTES))]
    size = Size(*rng.choice(_SIZES))
    return [events.Resize(size, size)]


async def _caught_up(app: GomokuApp) -> None:
    drawn = asyncio.Event()
    while not drawn.is_set() and app.return_code is None:
        app.call_after_refresh(drawn.set)  # Again and again, since a screen that closes forgets it.
        with suppress(TimeoutError):
            await asyncio.wait_for(drawn.wait(), 0.2)


def _check_position(app: GomokuApp) -> None:
    if isinstance(app.screen, GameScreen) and app.screen.is_mounted:
        state = app.screen.state
        steps = [turn.step for turn in state.turns[1:]]
        assert MatchState.begin(state.terms, steps).position == state.position
        assert app.screen.board.picture.position == state.position


async def _soak(
    app: GomokuApp, count: int, rng: random.Random, crowd: Crowd | None
) -> Counter[str]:
    seen = Counter[str]()
    async with app.run_test():
        for left in reversed(range(count)):
            seen[type(app.screen).__name__] += 1
            if crowd:
                crowd.stir()
                if isinstance(app.screen, MenuScreen) and rng.random() < 0.3:
                    app.post_message(_key("8"))  # The lobby, which chance alone seldom finds.
            for event in _events(app, rng):
                app.post_message(event)
            # Otherwise the next arrives on its heels, as over a slow link.
            if rng.random() < 0.7 or not left:
                await asyncio.wait_for(_caught_up(app), _PATIENCE)
                if app.return_code is not None:
                    break
                _check_position(app)
    return seen


def soak_in(folder: Path, count: int, seed: int, *, hosted: bool = False) -> Counter[str]:
    """How many of the events each screen got."""
    before, rng, club = set(threading.enumerate()), random.Random(seed), Club()
    app = club.app("magpie") if hosted else GomokuApp(seed=seed, limits=Limits(0.2))
    crowd = Crowd(club, rng, "magpie") if hosted else None
    # With no PATH, no typed word can name a program to add as an engine. Exit does nothing.
    with chdir(folder), patch.dict(os.environ, PATH=""), patch.object(app, "exit"):
        seen = asyncio.run(_soak(app, count, rng, crowd))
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
    parser.add_argument("--hosted-events", type=int, default=5_000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOMOKU_HOME"] = f"{folder}/games"
        asyncio.run(_memory_over_games(options.games))
        for hosted, count in enumerate((options.events, options.hosted_events)):
            os.environ["GOMOKU_HOME"] = f"{folder}/events-{hosted}"
            seen = soak_in(Path(folder), count, options.seed, hosted=bool(hosted))
            print(dict(seen.most_common()))


if __name__ == "__main__":
    main()
