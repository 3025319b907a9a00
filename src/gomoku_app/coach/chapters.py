"""The lesson's chapters past the shapes: each is the easiest few puzzles on one motif."""

from enum import Enum
from functools import cache

from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.puzzles import Puzzle, with_motif
from gomoku_app.game import Rule

_PUZZLES = 3


class Chapter(Enum):
    WHICH_END = Motif.WRONG_END
    INITIATIVE = Motif.INITIATIVE
    FOURS = Motif.WIN_BY_FOURS
    THREES = Motif.WIN_BY_THREES
    SAVING_FOURS = Motif.WASTED_FOUR
    COUNTER_FOUR = Motif.COUNTER_FOUR
    FOULS = Motif.FOUL_TRAP
    SWAP = Motif.EARLY_WIN

    @property
    def puzzles(self) -> list[Puzzle]:
        return _by_chapter()[self]


@cache
def _by_chapter() -> dict[Chapter, list[Puzzle]]:
    """None is used twice, and Renju only where it must be, since fouls are taught late."""
    chosen: dict[Chapter, list[Puzzle]] = {}
    for chapter in Chapter:
        used = [puzzle for puzzles in chosen.values() for puzzle in puzzles]
        new = [puzzle for puzzle in with_motif(chapter.value) if puzzle not in used]
        chosen[chapter] = sorted(new, key=lambda puzzle: puzzle.rules.rule is Rule.RENJU)[:_PUZZLES]
    return chosen
