"""The sets that puzzles are solved in."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gomoku_app.coach.chapters import Chapter
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.practice import Practice
from gomoku_app.coach.puzzles import Puzzle, Theme, shipped, with_motif
from gomoku_app.game import GomokuError, Record
from gomoku_app.game.errors import Problem
from gomoku_app.text import N_, _, plain
from gomoku_app.text import puzzles as words
from gomoku_app.text.chapters import chapter_name, teaching

_MOST_IN_A_FILE = 1000


class SetProblem(Problem):
    NOTHING_TO_SOLVE = N_("Every game in {name} is over, so there is nothing to solve.")
    TOO_MANY = N_("{name} has {count} positions. A set can have {most}.")


class PuzzleSet(NamedTuple):
    name: str
    puzzles: Sequence[Puzzle]
    about: str = ""
    teaches: bool = False  # Then `about` stands beside each puzzle.
    is_in_order: bool = False  # Or else each is picked to suit the player.
    is_remembered: bool = True

    def next(self, practice: Practice, seen: Collection[str] = ()) -> Puzzle | None:
        if not self.is_in_order:
            return practice.next_of(self.puzzles, seen)
        left = [puzzle for puzzle in self.puzzles if puzzle.key not in seen]
        return next(iter(left), None)


def mixed_set(own: Sequence[Puzzle], practice: Practice) -> PuzzleSet:
    about = _("Any theme, at your rating. Those you failed come back on later days.")
    return PuzzleSet(_("Next for you"), [*filter(practice.is_due, own), *shipped()], about)


def theme_set(theme: Theme) -> PuzzleSet:
    puzzles = [puzzle for puzzle in shipped() if puzzle.theme is theme]
    return PuzzleSet(words.theme_name(theme), puzzles, words.about_theme(theme))


def own_set(own: Sequence[Puzzle]) -> PuzzleSet:
    return PuzzleSet(_("From your games"), own, _("The wins that your reviews found you missed."))


def motif_set(motif: Motif) -> PuzzleSet:
    return PuzzleSet(words.oversight(motif), with_motif(motif))


def chapter_set(chapter: Chapter) -> PuzzleSet:
    about = teaching(chapter)
    return PuzzleSet(chapter_name(chapter), chapter.puzzles, about, teaches=True, is_in_order=True)


def mistakes_set(puzzles: Sequence[Puzzle]) -> PuzzleSet:
    return PuzzleSet(_("Try again"), puzzles, is_in_order=True, is_remembered=False)


def file_set(path: Path, records: Sequence[Record]) -> PuzzleSet:
    """A record's set-up stones are its problem, since moves after them give the answer away."""
    name = plain(path.name)
    if len(records) > _MOST_IN_A_FILE:
        raise GomokuError(SetProblem.TOO_MANY, name=name, count=len(records), most=_MOST_IN_A_FILE)
    positions = (r.start if r.start.stones.placed else r.final_position() for r in records)
    if not (puzzles := [Puzzle.of(position, ()) for position in positions if not position.outcome]):
        raise GomokuError(SetProblem.NOTHING_TO_SOLVE, name=name)
    return PuzzleSet(name, puzzles, is_in_order=True)
