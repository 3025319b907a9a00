"""Every position of the course, and a sample of the puzzles, against the rules and the solver."""

import os
from collections import Counter
from importlib import resources

import pytest

from gomoku_app.ai.analysis import is_compiled
from gomoku_app.coach.diagnosis import idea_of_win
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.puzzles import HOLDING_CHANCE, Puzzle, PuzzleTask
from gomoku_app.game import Rule
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import symmetries
from gomoku_app.language import LANGUAGES
from gomoku_app.learning.attempt import Attempt, Stage
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.course import course
from gomoku_app.learning.sets import exercise_of
from tests.support.boards import point
from tests.support.judging import Sceptic, adviser

pytestmark = pytest.mark.skipif(not is_compiled(), reason="takes hours without the compiled search")
SAMPLE = list(shipped().values())[:: 1 if os.environ.get("ALL_PUZZLES") else 100]


def check(puzzle):
    """Prove a puzzle's answer, and see that following its hints solves it."""
    position, asked = puzzle.position, adviser(10_000)
    if puzzle.task is PuzzleTask.WIN:
        assert puzzle.plays_out()
        # The prover gives the shortest win by threats, and the main search finds the quiet ones.
        deep, plies = adviser(200_000), len(puzzle.line)
        assert 0 < deep.win(position).win_in <= plies or (
            -plies < adviser(200_000).best(position.play(puzzle.line[0]))[0].win_in < 0
        )
        if len(puzzle.line) <= 5 and position.rules.rule not in (Rule.CARO, Rule.CARO_EXACT):
            assert Sceptic().loses(position.play(puzzle.line[0]), len(puzzle.line) - 1)
    elif puzzle.task is PuzzleTask.DEFEND:
        # The threat is the quickest win by fours and threes. One with a quiet move may be quicker.
        assert 0 < asked.win(puzzle.plan.position).win_in <= len(puzzle.threat)
        assert not any(asked.after(position, move).is_lost for move in puzzle.line)
    elif puzzle.task is PuzzleTask.IMPROVE:
        far, best = (asked.after(position, move).chance for move in (point("b2"), puzzle.line[0]))
        assert far < puzzle.least_chance < best
    attempt = Attempt.begin(exercise_of(puzzle))
    assert all(slide.words for slide in attempt.given_up().slides)
    while attempt.stage is Stage.ASKING:
        answer = attempt.exercise.judge(*attempt.exercise.hints()[-1].good)
        attempt = attempt.judged(answer(asked) if callable(answer) else answer)
    assert attempt.stage is Stage.SOLVED


def test_each_idea_has_one_lesson_in_the_order_of_the_table():
    assert list(course()) == list(Idea)
    assert len(list(resources.files("gomoku_app.learning").joinpath("lessons").iterdir())) == len(
        Idea
    )


@pytest.mark.parametrize("idea", Idea)
def test_a_lesson_is_sound(idea):
    lesson = course()[idea]
    example = lesson.facts["example"]
    assert 4 <= len(lesson.puzzles) <= 6
    assert all(step[language] for step in example["steps"] for language in LANGUAGES)
    for slide in lesson.example.solution():
        shown = play_all(slide.position, slide.line)
        assert all(shown[stone] for stone in slide.stones)
    for puzzle in (Puzzle.from_facts(example), *lesson.puzzles):
        check(puzzle)
    if refuted := example.get("refuted"):
        assert adviser().after(lesson.example.position, point(refuted)).chance < HOLDING_CHANCE


def test_there_are_puzzles_enough_on_each_idea_and_at_the_easy_end():
    counts = Counter(idea for each in shipped().values() for idea in each.ideas)
    assert len(shipped()) >= 3000
    assert [idea for idea in Idea if counts[idea] < 40] == [Idea.STAY_CLOSE]
    assert sum(each.rating < 700 for each in shipped().values()) > 500
    assert {each.rule for each in shipped().values()} == set(Rule)


def test_a_sample_of_the_puzzles_is_sound_and_keeps_its_key_when_turned():
    for index, listed in enumerate(SAMPLE):
        puzzle = listed.puzzle().turned(symmetries(listed.puzzle().position.rules)[index % 8])
        assert puzzle.key == listed.key
        assert puzzle.task is not PuzzleTask.WIN or idea_of_win(puzzle.plan) is puzzle.idea
        check(puzzle)
