"""Who stood better after each move of a game, which moves mattered, and where it was lost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from math import exp
from statistics import fmean

from gomoku_app.coach.adviser import HOPELESS, Evaluation
from gomoku_app.coach.mistakes import Mistake, MistakeKind
from gomoku_app.coach.patterns import is_forced
from gomoku_app.coach.puzzles import Puzzle, Theme
from gomoku_app.coach.reasons import Reasoning
from gomoku_app.game import Colour, Ending, Move, Outcome, Position, Record
from gomoku_app.game.position import leads_to, score_for
from gomoku_app.play.opening_record import opening_of

OPENING_STONES = 1  # Any first stone is a matter of taste.
_EARLY = 6  # Stones. A side that is far behind by then lost in the opening.
_REAL_CHANCE = 0.15
_LEVEL = 0.3
_ACCURACY_FALL = 4  # A move that gives away a quarter of a win is worth 37%.


class Story(StrEnum):
    """How a game came to be lost. The values appear in JSON."""

    TURNED = auto()
    OPENING = auto()  # The loser never had a real chance after it.
    STILL_LEVEL = auto()  # By resignation or on time.


@dataclass(frozen=True)
class Review:
    """Move n leads from position n - 1 to position n. An evaluation is None until searched."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    evaluations: tuple[Evaluation | None, ...]
    outcome: Outcome | None = None
    # Study files may move out of turn, onto a foul, or past a five. Such moves are not judged.
    irregular: frozenset[int] = frozenset()
    # Nor are those that an opening rule dictates. The last before a swap is judged by its balance.
    opening_length: int = 0
    swaps: frozenset[int] = frozenset()
    # By move number: why a better move was better, or why the move played deserves praise.
    reasons: Mapping[int, Reasoning] = field(default_factory=dict)
    is_settled: bool = False  # Whether the search for the loser's last chance is done.

    @classmethod
    def begin(cls, record: Record) -> "Review":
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
        """From 0 to 1."""
        return 1 - self.evaluations.count(None) / len(self.evaluations)

    @property
    def is_complete(self) -> bool:
        return self.is_settled and None not in self.evaluations

    def is_judged(self, number: int) -> bool:
        is_first = self.positions[number].stones.placed <= OPENING_STONES
        return number > self.opening_length and number not in self.irregular and not is_first

    def chance(self, colour: Colour, number: int) -> float | None:
        """After that move."""
        if (evaluation := self.evaluations[number]) is None:
            return None
        is_mover = self.positions[number].to_move is colour
        return evaluation.chance if is_mover else 1 - evaluation.chance

    def blacks_chance(self, number: int) -> float | None:
        return self.chance(Colour.BLACK, number)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """An oversight that was repeated is here once."""
        found: list[Mistake] = []
        for number, reason in sorted(self.reasons.items()):
            move, (before, after) = (
                self.moves[number - 1],
                self.evaluations[number - 1 : number + 1],
            )
            if reason.move == move or before is None or after is None:
                continue
            mistake = Mistake(number, move, reason.position, before, after, reason)
            first = next((m for m in found[-2:] if m.is_repeated_by(mistake)), None)
            if first:
                found[found.index(first)] = replace(first, repeats=(*first.repeats, number))
            else:
                found.append(mistake)
        return found

    @cached_property
    def good_moves(self) -> dict[int, Reasoning]:
        reasons = sorted(self.reasons.items())
        return {n: reason for n, reason in reasons if reason.move == self.moves[n - 1]}

    @property
    def loser(self) -> Colour | None:
        """By the result, or else by a proof in the last position."""
        last, mover = self.evaluations[-1], self.positions[-1].to_move
        if self.outcome:
            return self.outcome.winner and self.outcome.winner.other
        return (mover if last.is_lost else mover.other) if last and last.win_in else None

    def turns_of(self, colour: Colour) -> list[int]:
        """The numbers of its moves that are judged."""
        numbers = range(1, len(self.moves) + 1)
        return [n for n in numbers if self.positions[n - 1].to_move is colour and self.is_judged(n)]

    @property
    def story(self) -> Story | None:
        if not (loser := self.loser) or None in self.evaluations:
            return None
        is_off_the_board = self.outcome and self.outcome.ending is not Ending.LINE
        if is_off_the_board and (self.chance(loser, -1) or 0) >= _LEVEL:
            return Story.STILL_LEVEL
        later = [n for n in self.turns_of(loser) if self.positions[n].stones.placed > _EARLY]
        is_behind = all((self.chance(loser, n - 1) or 0) < _REAL_CHANCE for n in later)
        is_large = self.positions[0].rules.connect >= 5
        return Story.OPENING if is_behind and is_large else Story.TURNED

    @property
    def last_chance(self) -> int | None:
        """The loser's last move while it had a real chance."""
        if not (loser := self.loser) or self.story in (None, Story.STILL_LEVEL):
            return None
        turns = self.turns_of(loser)
        return max(
            (n for n in turns if (self.chance(loser, n - 1) or 0) >= _REAL_CHANCE), default=None
        )

    @property
    def turning_point(self) -> int | None:
        """The move that lost the game, or in one that nobody has lost the costliest mistake."""
        if not self.loser:
            worst = max(self.mistakes, key=lambda mistake: mistake.cost, default=None)
            return worst.number if worst else None
        if last := self.last_chance:
            return next((m.number for m in self.mistakes if last in m.repeats), last)
        if self.story in (None, Story.STILL_LEVEL):
            return None
        return self.opening_length or next(iter(self.turns_of(self.loser)), None)

    def accuracy(self, colour: Colour) -> float | None:
        """From 0 to 1, over the moves in which it had a choice and a chance."""
        worths = []
        for number in self.turns_of(colour):
            before, after = self.chance(colour, number - 1), self.chance(colour, number)
            position, move = self.positions[number - 1], self.moves[number - 1]
            if before is None or after is None or before < HOPELESS or is_forced(position, move):
                continue
            worths.append(exp(-_ACCURACY_FALL * max(0, before - after)))
        return fmean(worths) if worths else None

    def missed_wins(self, colour: Colour | None) -> list[Puzzle]:
        """By `colour`, or by either side."""
        missed = (m for m in self.mistakes if m.kind is MistakeKind.MISSED_WIN)
        puzzles = (mistake.puzzle() for mistake in missed if colour in (None, mistake.colour))
        return [puzzle for puzzle in puzzles if puzzle.theme is not Theme.DEFENCE]


def _if_over(position: Position) -> Evaluation | None:
    return Evaluation(score_for(position.to_move, position.outcome)) if position.outcome else None
