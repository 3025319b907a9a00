"""The app's screens, each reached by key presses. Snapshots and screenshots are made of these."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from textual.pilot import Pilot

from gomoku_app.ai import Limits
from gomoku_app.game import Position, Rule, Rules
from gomoku_app.library.autosave import row_of
from gomoku_app.play.openings import Opening
from gomoku_app.play.saved import parse_step
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms, TimeControl
from gomoku_app.records import read
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.result import ResultScreen

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}


@dataclass(frozen=True)
class Scene:
    keys: str = ""
    moves: str | None = None  # None starts at the menu.
    rules: Rules = field(default_factory=Rules)

    def app(self) -> GomokuApp:
        if self.moves is None:
            return GomokuApp(seed=1)
        state = _state(self.moves, self.rules)
        return GomokuApp(lambda app: app.games.start(state), seed=1)

    async def reach(self, pilot: Pilot[None]) -> None:
        await _settle(pilot)
        for key in self.keys.split():
            await pilot.press(key)
            await _settle(pilot)


async def _settle(pilot: Pilot[None]) -> None:
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    while isinstance(pilot.app.screen, ResultScreen) and not pilot.app.focused:
        await asyncio.sleep(0.05)


@dataclass(frozen=True)
class Staged(Scene):
    """With the clocks standing still, and searches that repeat exactly."""

    begin: Callable[[GomokuApp], object] | None = None

    def app(self) -> GomokuApp:
        app = GomokuApp(self.begin, seed=1, limits=Limits(nodes=100_000))
        app.now = lambda: 0
        return app


def _state(moves: str, rules: Rules, bot: str = "classic", **terms: Any) -> MatchState:
    agreed = Terms(Position.empty(rules), (Player(), Player(bot=bot)), **terms)
    return MatchState.begin(agreed, [parse_step(name, rules) for name in moves.split()])


def _renju_with_clocks(app: GomokuApp) -> None:
    moves = "h8 h9 i8 g10 j9 i10 j10 f7"
    app.games.start(_state(moves, Rules(rule=Rule.RENJU), time_control=TimeControl(5, 3)))


def _swap2(app: GomokuApp) -> None:
    terms = Terms(Position.empty(Rules()), (Player(bot="club"), Player()), Opening.SWAP2)
    app.games.start(MatchState.begin(terms, [parse_step(n, Rules()) for n in ("h8", "h9", "l11")]))


def _library(app: GomokuApp) -> None:
    games = [
        (_state(_WON, Rules(), "club"), "2026-12-25"),
        (_state(_MIDDLE_GAME, Rules(rule=Rule.STANDARD), "expert"), "2026-12-24"),
        (_state("b2 a1 c1 a3 c3 a2", Rules(3, 3, 3), "casual"), "2026-12-21"),
        (_state(_WON, Rules(19, 19), "beginner"), "2026-12-20"),
    ]
    app.library.add(row_of(state, date, 0) for state, date in games)
    app.show_library()


def _study(app: GomokuApp) -> None:
    sgf = "(;B[hh];W[ig];B[ih];W[gh]C[Black has two tries: A and B.](;B[ji];W[gg])(;B[hi]))"
    app.open_record(read(sgf).records[0], ply=4)


_WON = "h8 i9 i8 g8 j7 g9 h9 h7 g10 f11 k6"
_MIDDLE_GAME = "h8 i9 i8 g8 j7 g9 h9 g10 g7 k6 h7 i7 f7 e7"

SCENES = {
    "menu": Scene(),
    "opponents": Scene("right down enter"),
    "custom": Scene("right left"),
    "game": Scene("left left", "h8 i9 i8 g8 j7 g9 h9 h7 g10"),
    "game-19x19": Scene("left", "j10 k11 k10 i10 l9 i11 j11 j9 i12", Rules(19, 19)),
    "tic-tac-toe": Scene("left", "b2 a1 c1", Rules(3, 3, 3)),
    "help": Scene("question_mark", _MIDDLE_GAME),
    "resign": Scene("x", _MIDDLE_GAME),
    "result": Scene("", _WON),
    "renju": Staged("right right enter", begin=_renju_with_clocks),
    "swap2": Staged(begin=_swap2),
    "library": Staged(begin=_library),
    "record": Staged("s", begin=_library),
    "filter": Staged("slash c l u b", begin=_library),
    # With the engine off, since its figures change whenever it is tuned.
    "study": Staged("a", begin=_study),
    "comment": Staged("a e", begin=_study),
    "set-up": Staged("a b", begin=_study),
    "settings": Scene("7"),
}
ANALYSIS = Staged(begin=_study)
