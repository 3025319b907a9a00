"""A player's place in the lesson, and the puzzles from their own games."""

from contextlib import suppress

from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Record
from gomoku_app.library.library import Library

_LESSON, _OWN = "lesson", "own-puzzles"


def lesson_page(library: Library) -> int:
    page = library.progress(_LESSON).get("page", "")
    return int(page) if page.isdecimal() else 0


def lesson_pages_done(library: Library) -> int:
    """The furthest that the player has come, however often they have begun again."""
    furthest = library.progress(_LESSON).get("furthest", "")
    return max(lesson_page(library), int(furthest) if furthest.isdecimal() else 0)


def note_lesson_page(library: Library, page: int) -> None:
    library.note_progress(_LESSON, "furthest", str(max(page, lesson_pages_done(library))))
    library.note_progress(_LESSON, "page", str(page))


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
