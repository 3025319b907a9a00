"""The lesson's chapters past the shapes: each is the easiest few puzzles on one motif."""

from enum import Enum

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
        """Under Renju only where it must be, since fouls are taught late."""
        return sorted(with_motif(self.value), key=lambda p: p.rules.rule is Rule.RENJU)[:_PUZZLES]
