"""The messages between a host and a visitor's process. Each travels as one line of JSON.

To add one, derive a class from `ToHost` and register its handler in `server/dispatcher.py`, or
derive it from `ToVisitor` and register its handler in `ui/visit.py`. A member's message is
listed in `ToClub` and handled in `server/club.py`. Both ends are the same installation, so the
format is free to change.
"""

import operator
from dataclasses import replace
from functools import cache, reduce
from pkgutil import resolve_name
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct, json

from gomoku_app.game import GomokuError, Point, Rules
from gomoku_app.lobby.club_views import (
    MOST_ROUNDS,
    ArchivedGame,
    ChatLine,
    ClubView,
    Result,
    System,
)
from gomoku_app.lobby.views import LobbyView, Proposal, TableView
from gomoku_app.play import saved
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, Request


class ToHost(Struct, tag=True):
    """The base of the messages that a visitor's process sends."""


class ToVisitor(Struct, tag=True):
    """The base of the messages that the host sends."""


Direction = TypeVar("Direction", ToHost, ToVisitor)


def encode(message: ToHost | ToVisitor) -> bytes:
    """Return the line of JSON for a message."""
    return json.encode(message) + b"\n"


def decode(line: bytes, direction: type[Direction]) -> Direction:
    """Return the message in a line, or raise ValueError if it is none of this direction."""
    message: Direction = _decoder(direction).decode(line)  # type: ignore[assignment]
    return message


@cache
def _decoder(direction: type) -> json.Decoder[object]:
    return json.Decoder(reduce(operator.or_, direction.__subclasses__()))


class SentError(Struct):
    """A GomokuError in a form that can be sent. The visitor's process words it."""

    problem: str  # Such as "gomoku_app.lobby.lobby:LobbyProblem.OFFER_GONE".
    fields: "dict[str, str | Point | SentError]"

    @classmethod
    def of(cls, error: GomokuError) -> "SentError":
        def sent(field: object) -> str | Point | SentError:
            if isinstance(field, GomokuError):
                return cls.of(field)
            return field if isinstance(field, Point) else str(field)

        kind = type(error.problem)
        problem = f"{kind.__module__}:{kind.__name__}.{error.problem.name}"
        return cls(problem, {name: sent(field) for name, field in error.fields.items()})

    def error(self) -> GomokuError:
        """Return the error that was sent."""
        fields = {
            name: field.error() if isinstance(field, SentError) else field
            for name, field in self.fields.items()
        }
        return GomokuError(resolve_name(self.problem), **fields)


# From a visitor.


class MakeOffer(ToHost):
    """Offer a game to anyone, or `to` one person, in place of the visitor's earlier offer."""

    proposal: Proposal
    to: str = ""


class DeclineOffer(ToHost):
    """Turn a challenge down."""

    offer_id: int


class WithdrawOffer(ToHost):
    """Take the visitor's offer out of the lobby."""


class AcceptOffer(ToHost):
    offer_id: int


class JoinTable(ToHost):
    """Watch a game, or go back to one's own adjourned game."""

    table_id: int


class LeaveTable(ToHost):
    table_id: int


class AbortGame(ToHost):
    """End a game with no result. It is refused once both players have moved."""

    table_id: int


class AskRematch(ToHost):
    table_id: int


class Act(ToHost):
    """Make a move, a choice or a request in a game. The host answers with `Acted`."""

    table_id: int
    action: str  # Such as "h8", "white" or "resign".
    turn_id: int

    def parse(self, rules: Rules) -> Action:
        """Return the action, or raise GomokuError if it is none on this board."""
        is_request = self.action in list(Request)
        return Request(self.action) if is_request else saved.parse_step(self.action, rules)


class BeginSearch(ToHost):
    """Join the queue for a core. The host answers with `MaySearch` when one is free."""

    ticket: int


class EndSearch(ToHost):
    """Give a core back, or leave the queue."""

    ticket: int


# From a member.


class Say(ToHost):
    text: str


class ListArchive(ToHost):
    """Ask for an `ArchivePage`: the latest games, or those before the one with this id."""

    before: int | None = None


class FetchGame(ToHost):
    """Ask for one of the archive's games. The host answers with `FetchedGame`."""

    game_id: int
    to_review: bool = False


class EnterTournament(ToHost):
    pass


class LeaveTournament(ToHost):
    pass


class CreateTournament(ToHost):
    system: System
    proposal: Proposal
    swiss_rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


class StartRound(ToHost):
    pass


class SetResult(ToHost):
    round: int
    board: int
    result: Result


class WithdrawPlayer(ToHost):
    name: str


class EndTournament(ToHost):
    pass


ByOrganiser: TypeAlias = CreateTournament | StartRound | SetResult | WithdrawPlayer | EndTournament
ToClub: TypeAlias = Say | ListArchive | FetchGame | EnterTournament | LeaveTournament | ByOrganiser


# From the host.


class Welcome(ToVisitor):
    """The first message of a visit: who the visitor is, and the limits that they should know."""

    name: str
    is_guest: bool
    think_time: float
    return_time: float
    most_games: int
    library_mb: int


class LobbyChanged(ToVisitor):
    view: LobbyView


class ClubChanged(ToVisitor):
    view: ClubView


class ArchivePage(ToVisitor):
    games: tuple[ArchivedGame, ...]


class FetchedGame(ToVisitor):
    match: str  # As `play.saved` writes it.
    date: str
    to_review: bool


class Chatted(ToVisitor):
    """The lines of chat that this member has not been sent yet."""

    lines: tuple[ChatLine, ...]


class TableChanged(ToVisitor):
    """The visitor's `TableView`, with times that do not depend on either process's clock."""

    id: int
    match: str  # As `play.saved` writes it.
    turn_id: int
    running_clock: Seat | None
    seat: Seat | None
    earlier: Score
    absent: tuple[Seat, ...]
    seconds_to_return: float | None
    wants_rematch: tuple[Seat, ...]
    is_adjourned: bool
    aborted_by: Seat | None
    is_paired: bool

    @classmethod
    def of(cls, view: TableView, now: float) -> "TableChanged":
        state = view.state
        return cls(
            id=view.id,
            match=saved.dump(state, now),
            turn_id=state.turn_id,
            running_clock=state.clock.running if state.clock else None,
            seat=view.seat,
            earlier=view.earlier,
            absent=view.absent,
            seconds_to_return=None if view.deadline is None else view.deadline - now,
            wants_rematch=view.wants_rematch,
            is_adjourned=view.is_adjourned,
            aborted_by=view.aborted_by,
            is_paired=view.is_paired,
        )

    def view(self, now: float) -> TableView:
        """Return the view that was sent, with its times counted from `now`."""
        state = saved.load(self.match)
        clock = state.clock and state.clock.run(self.running_clock, now)
        return TableView(
            id=self.id,
            state=replace(state, clock=clock, turn_id=self.turn_id),
            seat=self.seat,
            earlier=self.earlier,
            absent=self.absent,
            deadline=None if self.seconds_to_return is None else now + self.seconds_to_return,
            wants_rematch=self.wants_rematch,
            is_adjourned=self.is_adjourned,
            aborted_by=self.aborted_by,
            is_paired=self.is_paired,
        )


class Acted(ToVisitor):
    """The answer to each `Act`. It follows the `TableChanged` that the action caused."""

    table_id: int
    refusal: SentError | None = None


class MaySearch(ToVisitor):
    ticket: int


class Notice(ToVisitor):
    """Something to show the visitor, such as why a request was refused."""

    reason: SentError


class Farewell(ToVisitor):
    """Tells the visitor's process to save, exit, and print the reason."""

    reason: SentError
