"""What a club's members are shown: the ratings, the archive, the tournament and the chat."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gomoku_app.lobby.views import Proposal
from gomoku_app.play.state import MatchState, Request

MOST_ROUNDS = 15  # Of a Swiss tournament.
LONGEST_CHAT_LINE = 200
ARCHIVE_PAGE = 100


class System(StrEnum):
    """How a tournament is paired."""

    SWISS = auto()
    ROUND_ROBIN = auto()


class Result(Enum):
    """How a game came out. Its value names the points of the player who starts first."""

    FIRST_WINS = "1-0"
    DRAW = "0.5-0.5"
    SECOND_WINS = "0-1"
    BOTH_LOSE = "0-0"

    @property
    def points(self) -> tuple[float, float]:
        """The points of the two players, by seat."""
        first, second = self.value.split("-")
        return float(first), float(second)


class RatedMember(NamedTuple):
    name: str
    rating: int
    is_provisional: bool
    games: int


class ArchivedGame(NamedTuple):
    id: int
    date: str
    names: tuple[str, str]  # By seat.
    result: Result


class Standing(NamedTuple):
    """One line of a tournament's table, with its tie-breaks in the order in which they count."""

    place: int
    name: str
    points: float
    buchholz_cut: float
    buchholz: float
    berger: float
    is_withdrawn: bool


class Board(NamedTuple):
    """One pairing of a round. A bye has one name."""

    round: int
    number: int
    names: tuple[str, ...]
    result: Result | None
    table_id: int | None  # Where it can be watched, while it is played.


class TournamentView(NamedTuple):
    system: System
    proposal: Proposal
    round: int  # 0 before the first.
    rounds: int
    is_over: bool
    standings: tuple[Standing, ...]
    boards: tuple[Board, ...]  # The latest round's come first.


class ClubView(NamedTuple):
    """What one member is shown of the club."""

    is_organiser: bool
    ratings: tuple[RatedMember, ...]
    tournament: TournamentView | None


class ChatLine(NamedTuple):
    number: int
    name: str
    text: str


def is_rated_in_club(state: MatchState) -> bool:
    """Return whether a game between two members is rated, once both have moved.

    It is not if a player has had the chance of help, by leaving it while it was adjourned.
    """
    return state.rules.connect == 5 and Request.HINT not in state.aids
