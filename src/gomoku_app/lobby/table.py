"""A game between two visitors, and what a host needs in order to keep it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.play.match import Match
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState


@dataclass(eq=False, slots=True)
class Table:
    """One game between two people. It lasts while anyone still looks at its result."""

    id: int
    people: tuple[Person, Person]  # By seat.
    match: Match
    earlier: Score = field(default_factory=Score)
    is_adjourned: bool = False  # From when both players are gone until both are back.
    deadline: float | None = None
    wants_rematch: set[Seat] = field(default_factory=set)
    aborted_by: Seat | None = None
    is_paired: bool = False  # It is a tournament's game.

    @property
    def counts(self) -> bool:
        """Whether leaving it would be a loss, and not abort it."""
        return self.is_paired or self.match.state.have_both_moved

    def seat_of(self, person: Person) -> Seat | None:
        """Return a person's seat, or None if they are not one of the players."""
        first, second = self.people  # The host asks this thousands of times a second.
        return (
            Seat.FIRST if first.id == person.id else Seat.SECOND if second.id == person.id else None
        )

    @property
    def proposal(self) -> Proposal:
        """The board, opening rule and clock of this game, with no seat chosen."""
        terms = self.match.state.terms
        return Proposal(terms.rules, terms.opening, terms.time_control)


class SavedGame(NamedTuple):
    """A game in progress, as it is kept across a restart."""

    id: int
    people: tuple[Person, Person]  # By seat.
    state: MatchState


class GameStore(Protocol):
    """Where the lobby keeps its games."""

    def save(self, table: Table) -> None:
        """Keep the latest state of a game in progress."""

    def archive(self, table: Table) -> None:
        """Give the players a game that is over, or that will never be finished."""

    def discard(self, table: Table) -> None:
        """Forget a game that was aborted."""
