"""Who stood better after each move of a game, which moves mattered, and where it was lost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from math import exp
from statistics import fmean
from typing import NamedTuple

from gomoku_app.coach.adviser import HOPELESS, Evaluation
from gomoku_app.coach.diagnosis import idea_of_win, win_of
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import LEAST_COST, PLAIN_TO_SEE, Mistake
from gomoku_app.coach.patterns import is_forced
from gomoku_app.coach.plans import Plan
from gomoku_app.game import Colour, Ending, Move, Outcome, Position, Record
from gomoku_app.game.position import leads_to, score_for
from gomoku_app.play.opening_record import opening_of

_REAL_CHANCE = 0.15
_LEVEL = 0.3
_ACCURACY_FALL = 4  # A move that gives away a quarter of a win is worth 37%.
_BEST_WITH_A_MISTAKE = 0.99  # However long the game, a mistake must not be rounded away.


class Story(StrEnum):
    """How a game came to be lost. The values appear in JSON."""

    TURNED = auto()
    OPENING = auto()  # The loser never had a real chance, and made no mistake.
    STILL_LEVEL = auto()  # By resignation or on time.


class GoodMove(NamedTuple):
    """A move that began a win, or that was much better than the next best."""

    number: int
    position: Position
    move: Move
    idea: Idea | None
    win: Plan | None = None
    avoided: Mistake | None = None  # The mistake that the next best move would have been.


@dataclass(frozen=True)
class Review:
    """A game, and what the search has found about it so far.

    Move n leads from position n - 1 to position n. An evaluation is None until it is searched.
    """

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    evaluations: tuple[Evaluation | None, ...]
    outcome: Outcome | None = None
    # Study files may move out of turn, onto a foul, or past a five. Such moves are not judged.
    irregular: frozenset[int] = frozenset()
    # Nor are those that an opening rule dictates. The last before a swap is judged by its balance.
    opening_length: int = 0
    swaps: frozenset[int] = frozenset()
    mistaken: frozenset[int] = frozenset()  # The numbers of the moves that were mistakes.
    next_best: Mapping[int, Evaluation] = field(default_factory=dict)  # Where it was much worse.

    @classmethod
    def begin(cls, record: Record) -> "Review":
        """Return the review of a record's main line, with nothing searched yet."""
        positions, position = [record.start], record.start
        for node in record.root.main_line():
            position = node.after(position)
            if node.move is not None:
                positions.append(position)
        moves = tuple(record.moves())
        steps = enumerate(zip(positions, moves, positions[1:], strict=False), 1)
        irregular = frozenset(number for number, step in steps if not leads_to(*step))
        evaluations, opening = tuple(map(_if_over, positions)), opening_of(record)
        facts = record.outcome(), irregular, opening.length, opening.swaps
        return cls(moves, tuple(positions), evaluations, *facts)

    @property
    def done(self) -> float:
        """The share of the positions that have been searched."""
        return 1 - self.evaluations.count(None) / len(self.evaluations)

    @property
    def is_complete(self) -> bool:
        return None not in self.evaluations

    def is_judged(self, number: int) -> bool:
        """Return whether a move was a free choice. Any first stone is a matter of taste."""
        is_first = self.positions[number].stones.placed <= 1
        return number > self.opening_length and number not in self.irregular and not is_first

    def played(self, number: int) -> Evaluation:
        """Return the mover's evaluation of the move that was played, which must be searched."""
        after = self.evaluations[number]
        assert after
        return after.before(self.moves[number - 1])

    def chance(self, colour: Colour, number: int) -> float | None:
        """Return a side's chance of winning after a move, or None if that is not searched yet."""
        if (evaluation := self.evaluations[number]) is None:
            return None
        is_mover = self.positions[number].to_move is colour
        return evaluation.chance if is_mover else 1 - evaluation.chance

    def blacks_chance(self, number: int) -> float | None:
        return self.chance(Colour.BLACK, number)

    def turns_of(self, colour: Colour) -> list[int]:
        """Return the numbers of a side's moves that are judged."""
        numbers = range(1, len(self.moves) + 1)
        return [n for n in numbers if self.positions[n - 1].to_move is colour and self.is_judged(n)]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The mistakes in order. An oversight that was repeated is here once."""
        found: list[Mistake] = []
        for number in sorted(self.mistaken):
            best = self.evaluations[number - 1]
            assert best
            mistake = Mistake(number, self.positions[number - 1], self.played(number), best)
            if first := next((m for m in found[-2:] if m.is_repeated_by(mistake)), None):
                found[found.index(first)] = replace(first, repeats=(*first.repeats, number))
            else:
                found.append(mistake)
        return found

    @cached_property
    def winning_moves(self) -> list[GoodMove]:
        """The first move of each forced win that a side went on to follow."""
        won = {n for n in range(1, len(self.moves) + 1) if self._is_won_by(n)}
        starts = (n for n in sorted(won) if n - 2 not in won)
        plans = ((n, win_of(self.positions[n - 1], self.played(n))) for n in starts)
        return [GoodMove(n, p.position, p.line[0], idea_of_win(p), p) for n, p in plans if p]

    @cached_property
    def good_moves(self) -> dict[int, GoodMove]:
        """The moves that earn a "!", by number."""
        good = [move for move in self.winning_moves if move.win and move.win.plies > PLAIN_TO_SEE]
        for number, other in self.next_best.items():
            position, move = self.positions[number - 1], self.moves[number - 1]
            avoided = Mistake(number, position, other, self.played(number))
            if avoided.idea:
                good.append(GoodMove(number, position, move, avoided.idea, avoided=avoided))
        chosen = (each for each in good if not is_forced(each.position, each.move))
        return {each.number: each for each in sorted(chosen, key=lambda each: each.number)}

    @property
    def loser(self) -> Colour | None:
        """The side that lost, by the result or else by a proof in the last position."""
        last, mover = self.evaluations[-1], self.positions[-1].to_move
        if self.outcome:
            return self.outcome.winner and self.outcome.winner.other
        return (mover if last.is_lost else mover.other) if last and last.win_in else None

    @property
    def story(self) -> Story | None:
        """How the game came to be lost, or None if it was not or the review is unfinished."""
        if not (loser := self.loser) or not self.is_complete:
            return None
        is_off_the_board = self.outcome and self.outcome.ending is not Ending.LINE
        if is_off_the_board and (self.chance(loser, -1) or 0) >= _LEVEL:
            return Story.STILL_LEVEL
        turns = self.turns_of(loser)
        had_chances = any((self.chance(loser, n - 1) or 0) >= _REAL_CHANCE for n in turns)
        return Story.TURNED if had_chances or self.mistaken.intersection(turns) else Story.OPENING

    @property
    def turning_point(self) -> int | None:
        """The move that the loser would most want back. With no loser, the costliest mistake."""
        if not (loser := self.loser):
            worst = max(self.mistakes, key=lambda mistake: mistake.cost, default=None)
            return worst.number if worst else None
        if self.story is Story.OPENING:
            return self.opening_length or None
        if self.story is not Story.TURNED:
            return None
        turns = self.turns_of(loser)
        lasting_mistakes = [n for n in turns if n in self.mistaken and self.lasting_cost(n) > 0]
        number = max(lasting_mistakes or turns, key=self.lasting_cost)
        return next((m.number for m in self.mistakes if number in m.repeats), number)

    def lasting_cost(self, number: int) -> float:
        """Return how much of the mover's chance a move gave away and the game never gave back."""
        colour = self.positions[number - 1].to_move
        later = (self.chance(colour, n) or 0 for n in range(number, len(self.positions)))
        return (self.chance(colour, number - 1) or 0) - max(later)

    def accuracy(self, colour: Colour) -> float | None:
        """Return from 0 to 1 how well a side played, where it had a choice and a chance."""
        mistakes = (mistake for mistake in self.mistakes if mistake.colour is colour)
        least = {n: LEAST_COST[m.severity] for m in mistakes for n in (m.number, *m.repeats)}
        worths = []
        for number in self.turns_of(colour):
            before, after = self.chance(colour, number - 1), self.chance(colour, number)
            if before is None or after is None:
                continue
            position, move = self.positions[number - 1], self.moves[number - 1]
            if number in least or (before >= HOPELESS and not is_forced(position, move)):
                worths.append(exp(-_ACCURACY_FALL * max(least.get(number, 0), before - after)))
        return min(fmean(worths), _BEST_WITH_A_MISTAKE if least else 1) if worths else None

    def _is_won_by(self, number: int) -> bool:
        """Return whether a move was judged, and is proved to win."""
        return bool(
            self.is_judged(number) and self.evaluations[number] and self.played(number).is_won
        )


def _if_over(position: Position) -> Evaluation | None:
    """Return the evaluation of a finished game, which needs no search."""
    return Evaluation(score_for(position.to_move, position.outcome)) if position.outcome else None
