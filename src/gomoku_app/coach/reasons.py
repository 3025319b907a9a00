"""Why a move is good: what would follow if either side passed, and what else would have held."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from gomoku_app.coach.adviser import Adviser, Evaluation
from gomoku_app.coach.diagnosis import idea_of_building, idea_of_defence, idea_of_win
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import (
    Formation,
    Pattern,
    Purpose,
    crossing_at,
    crossing_prepared,
    is_four,
    purpose_of,
)
from gomoku_app.coach.plans import Means, Plan, passed
from gomoku_app.game import Move, Point, Position
from gomoku_app.game.threats import possible_lines

_SHARE = 0.12  # Of the adviser's nodes, for each search. A reason takes up to six.
_GOOD_PART = 0.1


class Motive(StrEnum):
    """The kind of reason that a move has. The values appear in JSON."""

    WIN = auto()
    LAST_STAND = auto()
    BLOCK = auto()  # Of a four.
    ONLY_DEFENCE = auto()
    DEFENCE_WITH_THREAT = auto()
    DEFENCE = auto()
    THREAT = auto()
    SPOIL_CROSSING = auto()
    CROSSING = auto()
    FORCING = auto()  # A four or an open three.
    NO_ROOM = auto()  # The opponent can complete no line any more.
    CLOSING = auto()  # It spoils a good part of those that are left.
    SHAPE = auto()  # It makes or spoils twos.
    NOTHING = auto()


# The named ideas that a quiet motive may stand for, where the stone's shape bears one out.
_IDEAS_OF = {
    Motive.FORCING: [Idea.INITIATIVE],
    Motive.SPOIL_CROSSING: [Idea.CUT_LINK],
    Motive.CROSSING: [Idea.TWO_LINES],
    Motive.SHAPE: [Idea.TWO_LINES, Idea.OPEN_TWO],
}


@dataclass(frozen=True)
class Reasoning:
    """What the search found about a move, from which its reason is told."""

    position: Position
    move: Move
    wins: Plan | None = None  # Beginning with the move.
    loses: Plan | None = None  # The opponent's, after the move.
    stops: Plan | None = None  # The opponent's after a pass, where none was found after the move.
    threatens: Plan | None = None  # If the opponent passes.
    is_only: bool = False  # Every other point is proved to lose.

    @cached_property
    def purpose(self) -> Purpose:
        return purpose_of(self.position, self.move)

    @cached_property
    def prepares(self) -> Formation | None:
        """The mover's own crossing that the stone makes possible."""
        if not isinstance(self.move, Point):
            return None
        return crossing_prepared(self.position.play(self.move).stones, self.move)

    @cached_property
    def spoils(self) -> Formation | None:
        """The opponent's crossing on the very point."""
        if not isinstance(self.move, Point):
            return None
        return crossing_at(self.position.stones, self.move, self.position.to_move.other)

    @cached_property
    def their_lines(self) -> list[frozenset[Point]]:
        """The winning lines that the opponent could still complete."""
        return possible_lines(self.position.stones, self.position.to_move.other)

    @property
    def closes(self) -> list[frozenset[Point]]:
        """The opponent's possible lines that the move spoils."""
        return [line for line in self.their_lines if self.move in line]

    @cached_property
    def motive(self) -> Motive:
        """The most important kind of reason that applies to the move."""
        made, stopped = self.purpose.makes, self.purpose.stops
        is_block = stopped and stopped.pattern is Pattern.FIVE
        motives = {
            Motive.WIN: self.wins,
            Motive.BLOCK: is_block,
            Motive.LAST_STAND: self.loses,
            Motive.ONLY_DEFENCE: self.stops and self.is_only,
            Motive.FORCING: self.threatens and self.threatens.is_plain and not self.stops,
            Motive.DEFENCE_WITH_THREAT: self.stops and self.threatens,
            Motive.DEFENCE: self.stops,
            Motive.THREAT: self.threatens,
            Motive.SPOIL_CROSSING: self.spoils,
            Motive.CROSSING: self.prepares,
            Motive.NO_ROOM: not self.their_lines,
            Motive.CLOSING: len(self.closes) >= _GOOD_PART * len(self.their_lines),
            Motive.SHAPE: made or stopped,
        }
        return next((motive for motive, applies in motives.items() if applies), Motive.NOTHING)

    @cached_property
    def idea(self) -> Idea | None:
        """The named idea that the move follows, if there is one."""
        if self.wins:
            return idea_of_win(self.wins)
        if self.loses or not isinstance(self.move, Point):
            return None
        if self.stops:
            return idea_of_defence(self.position, self.move, self.stops)
        if self.motive is Motive.BLOCK:
            return Idea.FOUR if self.position.rules.connect == 5 else None
        insight = idea_of_building(self.position, self.move)
        return insight.idea if insight and insight.idea in _IDEAS_OF.get(self.motive, ()) else None

    @property
    def is_generic(self) -> bool:
        """Whether it can say no more than the shape of the one stone."""
        return self.motive in (Motive.FORCING, Motive.SHAPE, Motive.NOTHING) and not self.prepares

    @property
    def plan(self) -> Plan | None:
        """The line that shows the reason best."""
        return self.wins or self.loses or self.stops or self.threatens

    @property
    def stones(self) -> frozenset[Point]:
        """The stones on the board that the reason speaks of."""
        if self.motive is Motive.CLOSING:
            return frozenset(
                point for line in self.closes for point in line if self.position[point]
            )
        parts: dict[Motive, list[Plan | Formation | Purpose | None]] = {
            Motive.BLOCK: [self.purpose],
            Motive.FORCING: [self.purpose, self.prepares],
            Motive.DEFENCE_WITH_THREAT: [self.stops, self.threatens],
            Motive.SPOIL_CROSSING: [self.spoils, self.prepares],
            Motive.CROSSING: [self.prepares],
        }
        shown = filter(None, parts.get(self.motive, [self.plan or self.purpose]))
        return frozenset(s for part in shown for s in part.stones if self.position[s])


def reason_for(adviser: Adviser, position: Position, known: Evaluation) -> Reasoning:
    """Return the reason for the first move of `known`, the search's view of the position."""
    move = known.line[0]
    reasoning, after = Reasoning(position, move), position.play(move)
    if after.outcome:
        return replace(reasoning, wins=Plan(position, (move,), 1) if after.outcome.winner else None)
    if known.is_won:
        known = adviser.played_out(position, known)
        return replace(reasoning, wins=Plan(position, known.line, known.win_in or 0))
    if loses := adviser.plan(after, _SHARE if known.win_in is None else 3 * _SHARE):
        return replace(reasoning, loses=loses)
    if known.is_lost:
        return replace(reasoning, loses=Plan(after, known.line[1:], -1 - (known.win_in or 0)))
    if (threatens := _threat(adviser, after)) and threatens.uses(move):
        reasoning = replace(reasoning, threatens=threatens)
    if reasoning.motive is Motive.BLOCK or not (stops := _threat(adviser, position)):
        return reasoning
    block = reasoning.threatens and is_four(position, move) and reasoning.threatens.line[0]
    if block and _threat(adviser, after.place(block, after.to_move)):
        return reasoning  # The four only puts the threat off.
    losses = adviser.losses(position, 2 * _SHARE)
    losses.pop(move, None)
    return replace(reasoning, stops=stops, is_only=bool(losses) and all(losses.values()))


def _threat(adviser: Adviser, position: Position) -> Plan | None:
    """Return what the side that has just moved would do with another move, if it is forcing."""
    plan = adviser.plan(passed(position), _SHARE)
    return plan if plan and plan.means is not Means.QUIET else None
