"""Short runs of exercises: a lesson, a mixed set, the repeats, or the mistakes of a game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.diagnosis import idea_of_win, win_of
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import LEAST_COST, Severity
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.game import GomokuError, Position, Record, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import symmetries
from gomoku_app.language import N_, _
from gomoku_app.learning.collection import Listed, shipped
from gomoku_app.learning.course import course
from gomoku_app.learning.defences import FindMove
from gomoku_app.learning.exercise import Exercise
from gomoku_app.learning.learner import Learner
from gomoku_app.learning.marking import MarkPoints
from gomoku_app.learning.own_games import own_puzzle
from gomoku_app.learning.tries import Source, Try
from gomoku_app.learning.wins import FindWin
from gomoku_app.library.library import Library

SET_SIZE = 5
_EASIER_BY = 120  # Than the player's rating, so that they solve about two in three.
_SPREAD = 100  # Of the ratings within a set.
_FOR_ANOTHER_RULE = 400  # A puzzle of the player's rule is preferred unless it suits so much worse.
_MOST_IN_A_FILE = 1000
_SHORTEST_REACH, _RATING_FOR_A_MOVE_MORE = 3, 450


class SetProblem(Problem):
    NOTHING_TO_SOLVE = N_("Every game in {name} is over, so there is nothing to solve.")
    TOO_MANY = N_("{name} has {count} positions. A set can have {most}.")


class SetItem(NamedTuple):
    """An exercise in a set, and how tries at it are logged."""

    position: Position
    exercise: Exercise | Callable[[Adviser], Exercise]  # A search makes it, if it is not known yet.
    key: str = ""
    source: Source | None = None  # None if tries are not logged.
    idea: Idea | None = None


class ExerciseSet(NamedTuple):
    name: str
    items: Sequence[SetItem]
    lesson: Idea | None = None  # The lesson that is done once the set is finished.
    summary: Callable[[Sequence[Try]], str] | None = None  # It says at the end how the tries went.


def exercise_of(puzzle: Puzzle) -> Exercise:
    """Return the exercise that sets a puzzle's task."""
    if puzzle.target:
        return MarkPoints(puzzle.position, puzzle.target)
    return (
        FindWin(puzzle.plan) if puzzle.task is PuzzleTask.WIN and puzzle.plan else FindMove(puzzle)
    )


def lesson_set(idea: Idea) -> ExerciseSet:
    """Return a lesson: its worked example, and then its exercises."""
    lesson = course()[idea]
    example = SetItem(lesson.example.position, lesson.example, idea=idea)
    items = [
        SetItem(p.position, exercise_of(p), p.key, Source.LESSON, idea) for p in lesson.puzzles
    ]
    first = items[0].exercise
    if isinstance(first, FindWin) and first.plan.is_plain and idea_of_win(first.plan) is not idea:
        news = _("First a warm-up: the way that such a win ends.")
        items[0] = items[0]._replace(exercise=replace(first, news=news))
    return ExerciseSet(idea.label, [example, *items], idea)


def mixed_keys(
    learner: Learner, rng: Random, count: int = SET_SIZE, known: Collection[Idea] = tuple(Idea)
) -> list[str]:
    """Return the keys of puzzles that suit the learner, each on another of the `known` ideas."""
    pool = [each for each in _playable(learner) if each.ideas[0] in known]
    chosen: list[Listed] = []
    while pool and len(chosen) < count:
        chosen.append(_nearest(pool, learner, rng))
        pool.remove(chosen[-1])
        pool = [each for each in pool if each.ideas[0] != chosen[-1].ideas[0]] or pool
        if sum(each.facts["task"] != PuzzleTask.WIN for each in chosen) >= count // 2:
            pool = [each for each in pool if each.facts["task"] == PuzzleTask.WIN] or pool
    return [each.key for each in sorted(chosen, key=lambda each: each.rating)]


def idea_keys(learner: Learner, rng: Random, idea: Idea, count: int = SET_SIZE) -> list[str]:
    """Return the keys of puzzles on one idea that suit the learner, the easiest first."""
    pool, chosen = [each for each in shipped().values() if idea in each.ideas], list[Listed]()
    while pool and len(chosen) < count:
        chosen.append(_nearest(pool, learner, rng))
        pool.remove(chosen[-1])
    return [each.key for each in sorted(chosen, key=lambda each: each.rating)]


def practice_set(learner: Learner, rng: Random, idea: Idea) -> ExerciseSet:
    """Return puzzles on one idea, or its lesson if no puzzle can show it."""
    items = [shipped_item(key, Source.IDEA, rng, idea) for key in idea_keys(learner, rng, idea)]
    return ExerciseSet(idea.label, items) if items else lesson_set(idea)


def shipped_item(key: str, source: Source, rng: Random, idea: Idea | None = None) -> SetItem:
    """Return a shipped puzzle, turned or mirrored at random."""
    puzzle = shipped()[key].puzzle()
    puzzle = puzzle.turned(rng.choice(symmetries(puzzle.position.rules)))
    return SetItem(puzzle.position, exercise_of(puzzle), key, source, idea or puzzle.idea)


def items_of(
    keys: Iterable[str], source: Source, library: Library, learner: Learner, rng: Random
) -> list[SetItem]:
    """Return the puzzles with these keys, whether they are shipped or the player's own."""
    items = []
    for key in keys:
        if key in shipped():
            items.append(shipped_item(key, source, rng))
        elif puzzle := own_puzzle(library, key):
            if source is Source.REPEAT:  # Turned, so that the point cannot be played from memory.
                puzzle = puzzle.turned(rng.choice(symmetries(puzzle.position.rules)))
            items.append(own_item(puzzle, source, learner))
    return items


def own_item(puzzle: Puzzle, source: Source | None, learner: Learner) -> SetItem:
    """Return a position from the player's game. A long win starts within their reach."""
    exercise, idea = exercise_of(puzzle), puzzle.idea
    reach = max(_SHORTEST_REACH, 1 + round(learner.puzzle_rating.value / _RATING_FOR_A_MOVE_MORE))
    if puzzle.task is PuzzleTask.WIN and (plies := 2 * (own_moves(len(puzzle.line)) - reach)) > 0:
        given, rest = puzzle.line[:plies], puzzle.line[plies:]
        plan = Plan(play_all(puzzle.position, given), rest, len(rest))
        exercise = FindWin(plan, given[-1], _("The start of this long win is played for you."))
        idea = idea_of_win(plan)
    return SetItem(exercise.position, exercise, puzzle.key, source, idea)


def file_set(name: str, records: Sequence[Record]) -> ExerciseSet:
    """Return a file's games as puzzles: each one's set-up stones, or else its last position."""
    if len(records) > _MOST_IN_A_FILE:
        raise GomokuError(SetProblem.TOO_MANY, name=name, count=len(records), most=_MOST_IN_A_FILE)
    positions = (r.start if r.start.stones.placed else r.final_position() for r in records)
    items = [
        SetItem(each, partial(_solved_by_search, each)) for each in positions if not each.outcome
    ]
    if not items:
        raise GomokuError(SetProblem.NOTHING_TO_SOLVE, name=name)
    return ExerciseSet(name, items)


def _solved_by_search(position: Position, adviser: Adviser) -> Exercise:
    """Return the exercise of winning a position if a win is proved, and else of holding it."""
    best = adviser.evaluate(position)
    if plan := win_of(position, best):
        return FindWin(plan)
    least = best.chance - LEAST_COST[Severity.INACCURACY]
    return FindMove(Puzzle(position, PuzzleTask.IMPROVE, best.line[:1], least_chance=least))


def _playable(learner: Learner) -> list[Listed]:
    """Return the puzzles of the learner's rule, and those of freestyle to fall back on."""
    return [each for each in shipped().values() if each.rule in (learner.rule, Rule.FREESTYLE)]


def _nearest(pool: Sequence[Listed], learner: Learner, rng: Random) -> Listed:
    """Return a puzzle near the learner's rating, preferring new ones and those of their rule."""
    aim = rng.gauss(learner.puzzle_rating.value - _EASIER_BY, _SPREAD)
    tried = {each.key for each in learner.tries}

    def misfit(each: Listed) -> tuple[bool, float]:
        distance = abs(each.rating - aim) + _FOR_ANOTHER_RULE * (each.rule != learner.rule)
        return each.key in tried, distance + rng.random() * _SPREAD / 2

    return min(pool, key=misfit)
