"""Why a move is good: what would follow if either side passed, and what else would have held."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from gomoku_app.coach.adviser import Adviser, Evaluation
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

_SHARE = 0.12  # Of the adviser's limits, for each search. A reason takes up to six.
_GOOD_PART = 0.1


class Idea(StrEnum):
    """The main point of a move. The values appear in JSON."""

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


@dataclass(frozen=True)
class Reasoning:
    position: Position
    move: Move
    wins: Plan | None = None  # Beginning with the move.
    loses: Plan | None = None  # The opponent's, after the move.
    stops: Plan | None = None  # The opponent's after a pass, where none was found after the move.
    threatens: Plan | None = None  # If the opponent passes.
    is_only: bool = False  # Every other point is proved to lose.
    other: Move | None = None  # The most natural of them, or the next best move,
    other_loses: Plan | None = None  # and how it loses.

    @cached_property
    def purpose(self) -> Purpose:
        return purpose_of(self.position, self.move)

    @cached_property
    def prepares(self) -> Formation | None:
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
        return possible_lines(self.position.stones, self.position.to_move.other)

    @property
    def closes(self) -> list[frozenset[Point]]:
        return [line for line in self.their_lines if self.move in line]

    @cached_property
    def idea(self) -> Idea:
        made, stopped = self.purpose.makes, self.purpose.stops
        is_block = stopped and stopped.pattern is Pattern.FIVE
        ideas = {
            Idea.WIN: self.wins,
            Idea.BLOCK: is_block,
            Idea.LAST_STAND: self.loses,
            Idea.ONLY_DEFENCE: self.stops and self.is_only,
            Idea.FORCING: self.threatens and self.threatens.is_plain and not self.stops,
            Idea.DEFENCE_WITH_THREAT: self.stops and self.threatens,
            Idea.DEFENCE: self.stops,
            Idea.THREAT: self.threatens,
            Idea.SPOIL_CROSSING: self.spoils,
            Idea.CROSSING: self.prepares,
            Idea.NO_ROOM: not self.their_lines,
            Idea.CLOSING: len(self.closes) >= _GOOD_PART * len(self.their_lines),
            Idea.SHAPE: made or stopped,
        }
        return next((idea for idea, applies in ideas.items() if applies), Idea.NOTHING)

    @property
    def is_generic(self) -> bool:
        """Whether it can say no more than the shape of the one stone."""
        return self.idea in (Idea.FORCING, Idea.SHAPE, Idea.NOTHING) and not self.prepares

    @property
    def plan(self) -> Plan | None:
        """The line that shows the idea best."""
        return self.wins or self.loses or self.stops or self.threatens

    @property
    def stones(self) -> frozenset[Point]:
        """Those on the board that its sentences speak of."""
        if self.idea is Idea.CLOSING:
            return frozenset(
                point for line in self.closes for point in line if self.position[point]
            )
        parts: dict[Idea, list[Plan | Formation | Purpose | None]] = {
            Idea.BLOCK: [self.purpose],
            Idea.FORCING: [self.purpose, self.prepares],
            Idea.DEFENCE_WITH_THREAT: [self.stops, self.threatens],
            Idea.SPOIL_CROSSING: [self.spoils, self.prepares],
            Idea.CROSSING: [self.prepares],
        }
        shown = filter(None, parts.get(self.idea, [self.plan or self.purpose]))
        return frozenset(s for part in shown for s in part.stones if self.position[s])


def reason_for(adviser: Adviser, position: Position, known: Evaluation) -> Reasoning:
    """Of the first move of `known`, which is the search's view of the position."""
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
    if reasoning.idea is Idea.BLOCK or not (stops := _threat(adviser, position)):
        return reasoning
    block = reasoning.threatens and is_four(position, move) and reasoning.threatens.line[0]
    if block and _threat(adviser, after.place(block, after.to_move)):
        return reasoning  # The four only puts the threat off.
    losses = adviser.losses(position, 2 * _SHARE)
    losses.pop(move, None)
    if not (losses and all(losses.values())):
        return replace(reasoning, stops=stops)
    # A four only puts the loss off, so it is not what a player would try.
    other = next((m for m in losses if not is_four(position, m)), next(iter(losses)))
    other_loses = adviser.plan(position.play(other), _SHARE)
    return replace(reasoning, stops=stops, is_only=True, other=other, other_loses=other_loses)


def _threat(adviser: Adviser, position: Position) -> Plan | None:
    """What the side that has just moved would do with another move. A quiet win is no threat."""
    plan = adviser.plan(passed(position), _SHARE)
    return plan if plan and plan.means is not Means.QUIET else None
