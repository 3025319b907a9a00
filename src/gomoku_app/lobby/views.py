"""The lobby's values: what its visitors propose, and what they are shown."""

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
    """The game that a visitor offers: its board, opening rule and clock, and who starts."""

    rules: Rules
    opening: Opening = Opening.FREE
    time_control: TimeControl | None = None
    seat: Seat | None = None  # The proposer's. None draws lots.

    def __post_init__(self) -> None:
        self.opening.check(self.rules)

    def terms(self, first: str, second: str) -> Terms:
        """Return the terms of this game between two named people."""
        start, players = Position.empty(self.rules), (Player(first), Player(second))
        return Terms(start, players, self.opening, self.time_control, undo_needs_consent=True)


class Activity(StrEnum):
    NOTHING = auto()
    PLAYING = auto()
    WATCHING = auto()


class Listing(NamedTuple):
    """An entry of the lobby: an offer, which has one name, or a game, which has two."""

    id: int
    names: tuple[str, ...]
    proposal: Proposal
    is_adjourned: bool = False
    to: str = ""  # For a challenge, the name of the one person who may accept it.


class LobbyView(NamedTuple):
    """What every visitor is shown of the lobby."""

    people: tuple[tuple[str, Activity], ...] = ()
    offers: tuple[Listing, ...] = ()
    games: tuple[Listing, ...] = ()


class TableView(NamedTuple):
    """What one visitor is shown of the game that they play or watch."""

    id: int
    state: MatchState
    seat: Seat | None  # None for a watcher.
    earlier: Score  # The results of the same players' games before this one.
    absent: tuple[Seat, ...]
    deadline: float | None  # The time by which an absent player must be back.
    wants_rematch: tuple[Seat, ...]
    is_adjourned: bool = False  # Then the clocks stand, nobody forfeits, and leaving is no loss.
    aborted_by: Seat | None = None
    is_paired: bool = False  # It is a tournament's game, which only the organiser can abort.
