from contextlib import closing

import pytest

from gomoku_app.coach.practice import Practice, PuzzleResult, note_result
from gomoku_app.coach.puzzles import shipped
from gomoku_app.library.library import Library

TODAY = "2026-01-01"


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "games.db")) as library:
        yield library


def test_a_failed_puzzle_comes_back_at_growing_intervals_and_then_no_more(library):
    puzzle = shipped()[-1]
    practice = note_result(library, puzzle, PuzzleResult.TRIED, TODAY)
    assert practice.next_of(shipped()) != puzzle
    for day in ("2026-01-02", "2026-01-05", "2026-01-14", "2026-02-10"):
        assert practice.repeats[puzzle.key].due == day
        assert Practice.read(library, day).next_of(shipped()) == puzzle
        practice = note_result(library, puzzle, PuzzleResult.SOLVED, day)
    assert not Practice.read(library, "2030-01-01").is_due(puzzle)


def test_the_best_result_stands_but_the_first_try_is_what_is_rated(library):
    puzzle = shipped()[100]
    failed = note_result(library, puzzle, PuzzleResult.TRIED, TODAY)
    for result in (PuzzleResult.SOLVED, PuzzleResult.HELPED):
        later = note_result(library, puzzle, result, TODAY)
    assert later.results == {puzzle.key: PuzzleResult.SOLVED}
    assert later.rating == failed.rating


@pytest.mark.parametrize("strength", [800, 1600, 2400])
def test_the_puzzles_come_to_suit_the_player(library, strength):
    practice = Practice(TODAY)
    for _ in range(20):
        puzzle = practice.next_of(shipped())
        result = PuzzleResult.SOLVED if puzzle.rating <= strength else PuzzleResult.TRIED
        practice = note_result(library, puzzle, result, TODAY)
    assert abs(practice.next_of(shipped()).rating - strength) <= 300


def test_what_version_1_stored_is_kept_and_rated(library):
    solved, tried = shipped()[300:302]
    library.note_progress("puzzles", solved.key, "solved")
    library.note_progress("puzzles", tried.key, "tried")
    practice = Practice.read(library, TODAY)
    assert practice.is_solved(solved) and practice.rating
    assert practice.next_of(shipped()) == tried
