"""How a player stands with the puzzles: their rating, what is due again, and what suits them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum, auto
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

from gomoku_app.coach.puzzles import Puzzle, shipped
from gomoku_app.coach.rating import Belief, Rating
from gomoku_app.library.library import Library

_RESULTS, _FIRST_TRIES, _REPEATS = "puzzles", "puzzle-first-tries", "puzzle-repeats"
_START = Belief.shaped(NormalDist(800, 300).pdf)
_EASIER_BY = 120  # Than the player's rating, so that they solve about two in three.
_GROWTH, _MOST_DAYS = 3, 27  # A failed puzzle comes back after 1, 3, 9 and 27 days.


class PuzzleResult(StrEnum):
    """From the worst up. The library stores these values."""

    TRIED = auto()
    HELPED = auto()  # Solved after a hint or a wrong move.
    SOLVED = auto()


class Repeat(NamedTuple):
    due: str  # A date.
    days: int  # Since the try before.


@dataclass(frozen=True)
class Practice:
    """The mappings are by each puzzle's key."""

    today: str = ""
    results: Mapping[str, PuzzleResult] = field(default_factory=dict)  # The best of each.
    first_tries: Mapping[str, int] = field(default_factory=dict)  # See note_result.
    repeats: Mapping[str, Repeat] = field(default_factory=dict)

    @classmethod
    def read(cls, library: Library, today: str) -> "Practice":
        """A value that cannot be read is left out, and left in the library."""
        results, first_tries, repeats = {}, {}, {}
        for key, value in library.progress(_RESULTS).items():
            with suppress(ValueError):
                results[key] = PuzzleResult(value)
        for key, value in library.progress(_FIRST_TRIES).items():
            with suppress(ValueError):
                first_tries[key] = int(value)
        for key, value in library.progress(_REPEATS).items():
            with suppress(ValueError):
                due, days = value.split()
                repeats[key] = Repeat(due, int(days))
        return cls(today, results, first_tries, repeats)

    @cached_property
    def rating(self) -> Rating | None:
        """By the first try at each shipped puzzle. Where only the best was kept, by that."""
        tried = [p for p in shipped() if p.key in self.results and self.first_tries.get(p.key, 1)]
        rating = _START
        for puzzle in sorted(tried, key=lambda puzzle: abs(self.first_tries.get(puzzle.key, 0))):
            was_solved = self.results[puzzle.key] is PuzzleResult.SOLVED
            is_win = self.first_tries.get(puzzle.key, was_solved) > 0
            rating = rating.after(puzzle.rating or 0, float(is_win))
        return rating.rating if tried else None

    def is_solved(self, puzzle: Puzzle) -> bool:
        return self.results.get(puzzle.key) in (PuzzleResult.SOLVED, PuzzleResult.HELPED)

    def is_due(self, puzzle: Puzzle) -> bool:
        if repeat := self.repeats.get(puzzle.key):
            return repeat.due <= self.today
        return self.results.get(puzzle.key, PuzzleResult.SOLVED) is not PuzzleResult.SOLVED

    def next_of(self, puzzles: Sequence[Puzzle], seen: Iterable[str] = ()) -> Puzzle | None:
        """One that is due, else a new one that suits the rating, else any. None of those `seen`."""
        aim, left_out = (self.rating or _START.rating).value - _EASIER_BY, set(seen)

        def unsuitability(puzzle: Puzzle) -> tuple[bool, bool, float]:
            distance = abs(puzzle.rating - aim) if puzzle.rating else 0
            return not self.is_due(puzzle), puzzle.key in self.results, distance

        return min((p for p in puzzles if p.key not in left_out), key=unsuitability, default=None)


def note_result(
    library: Library, puzzle: Puzzle, result: PuzzleResult, today: str, is_rated: bool = True
) -> Practice:
    """First tries are numbered in order: negative if failed, and 0 if they are not to count."""
    known, key, order = Practice.read(library, today), puzzle.key, list(PuzzleResult)
    before, is_clean = known.results.get(key), result is PuzzleResult.SOLVED
    if before is None:
        number = len(known.first_tries) + 1 if is_rated else 0
        library.note_progress(_FIRST_TRIES, key, str(number if is_clean else -number))
    if before is None or order.index(result) > order.index(before):
        library.note_progress(_RESULTS, key, result)
    if not is_clean or known.is_due(puzzle):
        days = _GROWTH * known.repeats.get(key, Repeat(today, 1)).days if is_clean else 1
        due = date.fromisoformat(today) + timedelta(days)
        library.note_progress(_REPEATS, key, f"{due} {days}" if days <= _MOST_DAYS else "")
    return Practice.read(library, today)
