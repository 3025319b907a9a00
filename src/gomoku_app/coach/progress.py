"""A player's place in the lesson, the puzzles they have solved, and those from their own games."""

from contextlib import suppress
from enum import StrEnum, auto

from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Record
from gomoku_app.library.library import Library

_LESSON, _RESULTS, _OWN = "lesson", "puzzles", "own-puzzles"


class PuzzleResult(StrEnum):
    """From the worst up. The library stores these values."""

    TRIED = auto()
    HELPED = auto()  # Solved after a hint or a wrong move.
    SOLVED = auto()


def lesson_page(library: Library) -> int:
    page = library.progress(_LESSON).get("page", "")
    return int(page) if page.isdecimal() else 0


def note_lesson_page(library: Library, page: int) -> None:
    library.note_progress(_LESSON, "page", str(page))


def results(library: Library) -> dict[str, PuzzleResult]:
    """By each puzzle's key."""
    stored = library.progress(_RESULTS)
    return {
        key: PuzzleResult(value) for key, value in stored.items() if value in list(PuzzleResult)
    }


def note_result(library: Library, puzzle: Puzzle, result: PuzzleResult) -> None:
    """The best result stands."""
    before, order = results(library).get(puzzle.key), list(PuzzleResult)
    if before is None or order.index(result) > order.index(before):
        library.note_progress(_RESULTS, puzzle.key, result)


def own_puzzles(library: Library) -> list[Puzzle]:
    """Shortest first. One that is damaged is left out, and left in the library."""
    puzzles = []
    for text in library.progress(_OWN).values():
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if (puzzle := Puzzle.load(text)).plays_out():
                puzzles.append(puzzle)
    return sorted(puzzles, key=lambda puzzle: (puzzle.moves, puzzle.key))


def was_played_here(library: Library, record: Record) -> bool:
    """An imported game has no referee's account of it."""
    stones, length = record.final_position().stones, len(record.moves())
    return any(
        library.final_position(entry).stones == stones and library.match(entry.id)[0]
        for entry in library.entries()
        if entry.moves == length
    )


def keep_own(library: Library, puzzles: list[Puzzle]) -> int:
    """Returns how many were new."""
    known = library.progress(_OWN)
    new = {puzzle.key: puzzle for puzzle in puzzles if puzzle.key not in known}
    for key, puzzle in new.items():
        library.note_progress(_OWN, key, puzzle.dump())
    return len(new)
