"""A run of games between the same players, as seen from this keyboard."""

import random
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from gomoku_app.ai import Bot, Decision, Level, Limits, make_bot
from gomoku_app.config.settings import BOTS, PERSON, Settings, SettingsProblem
from gomoku_app.game import GomokuError, Position
from gomoku_app.play.match import Match
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Player, Terms
from gomoku_app.text.play import bot_name, numbered_player

if TYPE_CHECKING:
    from gomoku_app.library.autosave import Autosave


class Sitting:
    def __init__(
        self,
        match: Match,
        rng: random.Random,
        limits: Limits,
        engines: Mapping[str, str],
        memory_mb: int | None = None,
    ) -> None:
        """Raises GomokuError if a player is an engine that the settings no longer have."""
        self.match, self.rng, self.limits = match, rng, limits
        self.bots = {
            seat: _bot(player.bot, rng, engines, memory_mb)
            for seat, player in zip(Seat, match.state.terms.players, strict=True)
            if player.bot
        }
        self.seats = [seat for seat in Seat if seat not in self.bots]  # Played at this keyboard.
        self.earlier = Score()
        # For a game that is refereed elsewhere: how to leave it and to ask for another, and a
        # line about the other side.
        self.leave: Callable[[], None] | None = None
        self.rematch: Callable[[], None] | None = None
        self.remark = ""
        self.autosave: Autosave | None = None
        # Why the computer moved, by the position that it left, so undo and redo find it again.
        self.decisions: dict[Position, Decision] = {}

    @property
    def you(self) -> Player | None:
        """The one person at this keyboard, if there is just one."""
        return self.match.state.terms.players[self.seats[0]] if len(self.seats) == 1 else None

    @property
    def own_seat(self) -> Seat:
        """Whom the keyboard speaks for: of two people, the one whose turn it is."""
        seat = self.match.state.turn.seat
        return seat if seat in self.seats else self.seats[0]

    @property
    def score(self) -> Score:
        return self.earlier.counting(self.match.state)

    @property
    def saved_as(self) -> int | None:
        """The game's id in the library."""
        return self.autosave.slot.id if self.autosave and self.autosave.slot else None

    def close(self) -> None:
        for bot in self.bots.values():
            if close := getattr(bot, "close", None):
                close()


def _bot(name: str, rng: random.Random, engines: Mapping[str, str], memory_mb: int | None) -> Bot:
    if name in list(Level):
        return make_bot(name, rng.getrandbits(32), memory_mb=memory_mb)
    if name not in engines:
        raise GomokuError(SettingsProblem.NO_SUCH_BOT, name=name)
    from gomoku_app.ai.gomocup.engine import Engine

    return Engine(engines[name])


def players_from(settings: Settings, you_first: bool) -> tuple[Player, Player]:
    if settings.opponent == PERSON:
        return numbered_player(1), numbered_player(2)
    if settings.opponent == BOTS:
        black, white = settings.black_bot, settings.white_bot
        twin = " (2)" if black == white else ""
        return Player(bot_name(black), black), Player(bot_name(white) + twin, white)
    you, computer = Player(), Player(bot=settings.opponent)
    return (you, computer) if you_first else (computer, you)


def terms_from(settings: Settings) -> Terms:
    players = players_from(settings, settings.you_start)
    return Terms(Position.empty(settings.rules), players, settings.opening, settings.time_control)
