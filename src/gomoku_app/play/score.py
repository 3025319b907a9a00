"""The running score of games in a row between the same two players."""

from dataclasses import dataclass

from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player


@dataclass(frozen=True, slots=True)
class Score:
    winners: tuple[Player | None, ...] = ()  # None for a draw.

    def counting(self, state: MatchState) -> "Score":
        return Score((*self.winners, state.winner)) if state.outcome else self

    def wins(self, player: Player) -> int:
        """The computer is one player, whatever levels it has played at."""
        alike = (w for w in self.winners if w and w.name == player.name)
        return sum(bool(winner.bot) == bool(player.bot) for winner in alike)

    @property
    def draws(self) -> int:
        return self.winners.count(None)
