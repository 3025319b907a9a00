"""The lobby as values: what its visitors propose, and what they are shown."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from gomoku_app.game import Position, Rules
from gomoku_app.play.openings import Opening
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player, Terms, TimeControl


class Person(NamedTuple):
    id: str  # Never shown to others.
    name: str
    is_guest: bool = False  # Nothing could tell a guest who came back from a stranger.


@dataclass(frozen=True, slots=True)
class Proposal:
    rules: Rules
    opening: Opening = Opening.FREE
    time_control: TimeControl | None = None
    seat: Seat | None = None  # The proposer's. None draws lots.

    def __post_init__(self) -> None:
        self.opening.check(self.rules)

    def terms(self, first: str, second: str) -> Terms:
        start, players = Position.empty(self.rules), (Player(first), Player(second))
        return Terms(start, players, self.opening, self.time_control, undo_needs_consent=True)


class Activity(StrEnum):
    NOTHING = auto()
    PLAYING = auto()
    WATCHING = auto()


class Listing(NamedTuple):
    """An offer, with one name, or a game, with two."""

    id: int
    names: tuple[str, ...]
    proposal: Proposal
    is_adjourned: bool = False


class LobbyView(NamedTuple):
    people: tuple[tuple[str, Activity], ...] = ()
    offers: tuple[Listing, ...] = ()
    games: tuple[Listing, ...] = ()


class TableView(NamedTuple):
    id: int
    state: MatchState
    seat: Seat | None  # None for a watcher.
    earlier: Score
    absent: tuple[Seat, ...]
    deadline: float | None  # For the absent to come back.
    wants_rematch: tuple[Seat, ...]
    is_adjourned: bool = False  # Then the clocks stand, nobody forfeits, and leaving is no loss.
    aborted_by: Seat | None = None
