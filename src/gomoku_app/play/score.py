"""The running score of games in a row between the same two players."""

from dataclasses import dataclass

from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player


@dataclass(frozen=True, slots=True)
class Score:
    winners: tuple[Player | None, ...] = ()  # None for a draw.

    def counting(self, state: MatchState) -> "Score":
        """Return the score with this game's result added, if the game has ended."""
        return Score((*self.winners, state.winner)) if state.outcome else self

    def wins(self, player: Player) -> int:
        """Return how many games a player has won. The computer is one player at all its levels."""
        alike = (w for w in self.winners if w and w.name == player.name)
        return sum(bool(winner.bot) == bool(player.bot) for winner in alike)

    @property
    def draws(self) -> int:
        return self.winners.count(None)
