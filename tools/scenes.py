"""The app's screens, each reached by key presses. Snapshots and screenshots are made of these."""

import asyncio
from dataclasses import dataclass, field

from textual.pilot import Pilot

from gomoku_app.game import Position, Rules
from gomoku_app.game.notation import parse_move
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.ui.app import GomokuApp

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}


@dataclass(frozen=True)
class Scene:
    keys: str = ""
    moves: str | None = None  # None starts at the menu.
    rules: Rules = field(default_factory=Rules)

    def app(self) -> GomokuApp:
        if self.moves is None:
            return GomokuApp(seed=1)
        terms = Terms(Position.empty(self.rules), (Player(), Player(bot="classic")))
        moves = [parse_move(name, self.rules) for name in self.moves.split()]
        return GomokuApp(lambda app: app.games.start(MatchState.begin(terms, moves)), seed=1)

    async def reach(self, pilot: Pilot[None]) -> None:
        await _settle(pilot)
        for key in self.keys.split():
            await pilot.press(key)
            await _settle(pilot)


async def _settle(pilot: Pilot[None]) -> None:
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    while pilot.app.screen.query("#again") and not pilot.app.focused:
        await asyncio.sleep(0.05)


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
    "result": Scene("", "h8 i9 i8 g8 j7 g9 h9 h7 g10 f11 k6"),
}
