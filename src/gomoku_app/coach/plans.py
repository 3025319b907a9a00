"""A forced win as a player would tell it: the moves that prepare it, and the blow that ends it."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property

from gomoku_app.coach.patterns import Formation, Pattern, formation_at
from gomoku_app.game import Colour, Move, Point, Position

_MOST_STEPS_DRAWN = (
    1  # The stones of a longer plan would cover the board, so it is stepped through.
)


def passed(position: Position) -> Position:
    """Return the position with the other side to move, whether or not the rule allows a pass."""
    return replace(position, to_move=position.to_move.other, just_passed=False)


class Means(IntEnum):
    """The slowest kind of move that a win needs before its last blow."""

    AT_ONCE = auto()
    FOURS = auto()
    THREES = auto()
    QUIET = auto()


@dataclass(frozen=True)
class Plan:
    """A proved win for the side to move in `position`."""

    position: Position
    line: tuple[Move, ...]  # Against the longest defence. It may end before the five.
    plies: int

    @property
    def winner(self) -> Colour:
        return self.position.to_move

    @property
    def finish(self) -> Formation | None:
        """The stone that makes more than one reply can stop, or None if the line ends too soon."""
        return self._made[self._finish_at][0] if self._finish_at < len(self._made) else None

    @property
    def steps(self) -> list[Formation]:
        """The winner's moves before the finish."""
        return [made for made, _is_block in self._made[: self._finish_at]]

    @property
    def means(self) -> Means:
        """The slowest kind of move that the winner chooses before the finish."""
        chosen = [made.pattern for made, is_block in self._made[: self._finish_at] if not is_block]
        if any(pattern < Pattern.OPEN_THREE for pattern in chosen):
            return Means.QUIET
        if not self.finish:
            return Means.THREES
        if not self._finish_at:
            return Means.AT_ONCE
        by_fours = all(pattern.has_four for pattern in [*chosen, self.finish.pattern])
        return Means.FOURS if by_fours else Means.THREES

    @property
    def is_plain(self) -> bool:
        """Whether it needs no more than a four or an open three that stands on the board."""
        if not self.finish or self.steps:
            return False
        return self.finish.pattern in (Pattern.OPEN_FOUR, Pattern.FIVE)

    @property
    def starts_quietly(self) -> bool:
        """Whether its first move is no open three, no four, and no forced block."""
        return any(
            made.pattern < Pattern.OPEN_THREE and not block for made, block in self._made[:1]
        )

    @property
    def starts_with_a_block(self) -> bool:
        """Whether its first move has to block a four, and makes no four itself."""
        return any(block and not made.pattern.has_four for made, block in self._made[:1])

    @property
    def stones(self) -> frozenset[Point]:
        """The stones on the board that a short plan builds on, or that start a long one."""
        is_short = self._finish_at <= _MOST_STEPS_DRAWN
        drawn = self._made[: self._finish_at + 1 if is_short else 1]
        return frozenset(s for made, _is_block in drawn for s in made.stones if self.position[s])

    def uses(self, stone: Move) -> bool:
        """Return whether one of the winner's threats is built on this stone."""
        return any(stone in made.stones for made, _is_block in self._made)

    @cached_property
    def _made(self) -> list[tuple[Formation, bool]]:
        """What each of the winner's stones makes, and whether it had to block a four."""
        made, position = [], self.position
        for move in self.line:
            if position.to_move is self.winner and isinstance(move, Point):
                is_block = bool(position.stones.wins(move, self.winner.other))
                made.append((formation_at(position.stones, move, self.winner), is_block))
            position = position.place(move, position.to_move)
        return made

    @cached_property
    def _finish_at(self) -> int:
        """The index of the finish among the winner's moves.

        It is found by going back from the five, over the open four and any forced blocks.
        """
        if len(self.line) < self.plies:
            return len(self._made)
        patterns = [made.pattern for made, _is_block in self._made]
        end = len(patterns) - 1
        for index in reversed(range(end)):
            if patterns[index] >= Pattern.DOUBLE_THREE and patterns[index] is not Pattern.OPEN_FOUR:
                return index
            if patterns[index] is Pattern.OPEN_FOUR:
                end = index
            elif not self._made[index][1]:
                break
        return end
