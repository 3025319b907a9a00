"""A run of games between the same players, as seen from this keyboard."""

import random
from dataclasses import dataclass, field

from gomoku_app.ai import Bot, Decision, Limits, make_bot
from gomoku_app.game import Position
from gomoku_app.home.settings import PERSON, Settings
from gomoku_app.play.match import Match
from gomoku_app.play.score import Score
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Seat, Terms
from gomoku_app.text.play import numbered_player


@dataclass(eq=False)
class Sitting:
    match: Match
    rng: random.Random
    limits: Limits = Limits()  # noqa: RUF009 (frozen)
    earlier: Score = Score()  # noqa: RUF009 (frozen)
    # Why the computer moved, by the position that it left, so that undo and redo find it again.
    decisions: dict[Position, Decision] = field(default_factory=dict)
    bots: dict[Seat, Bot] = field(init=False)

    def __post_init__(self) -> None:
        self.bots = {
            seat: make_bot(player.bot, self.rng.getrandbits(32))
            for seat, player in zip(Seat, self.match.state.terms.players, strict=True)
            if player.bot
        }

    @property
    def seats(self) -> list[Seat]:
        """Those of the people at this keyboard."""
        return [seat for seat in Seat if seat not in self.bots]

    @property
    def you(self) -> Player | None:
        """The one person at this keyboard, if there is just one."""
        return self.match.state.terms.players[self.seats[0]] if len(self.seats) == 1 else None

    @property
    def score(self) -> Score:
        return self.earlier.counting(self.match.state)

    def next_game(self, swap: bool) -> "Sitting":
        terms = self.match.state.terms
        match = Match(MatchState.begin(terms.swapped() if swap else terms), self.match.now)
        return Sitting(match, self.rng, self.limits, self.score)


def terms_from(settings: Settings) -> Terms:
    if settings.opponent == PERSON:
        players = numbered_player(1), numbered_player(2)
    else:
        you, computer = Player(), Player(bot=settings.opponent)
        players = (you, computer) if settings.you_start else (computer, you)
    return Terms(Position.empty(settings.rules), players, settings.opening, settings.time_control)
