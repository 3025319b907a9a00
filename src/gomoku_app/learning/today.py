"""The plan for a day's ten minutes. It is made once, and what is done is told from the log."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from itertools import accumulate, takewhile
from random import Random
from typing import NamedTuple

from gomoku_app.ai.levels import BY_ID, LADDER, Opponent
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.rating import LARGEST_STEP
from gomoku_app.game import GomokuError
from gomoku_app.learning import drill, sets
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.course import Part, course
from gomoku_app.learning.learner import STARTS, Learner
from gomoku_app.learning.sets import ExerciseSet
from gomoku_app.learning.tries import Grade, Source
from gomoku_app.library.library import Library

_TOPIC = "today"
MOST_REPEATS = 3
_PUZZLES = 4
_SHAKY_AFTER = 2  # Exercises that were failed or skipped.
_MOVES_A_DAY = 20  # To be found in a day's lessons, if it has more than one.


class ActivityKind(StrEnum):
    """What an activity of the day is. The library stores these values."""

    REPEAT = auto()
    LAST_GAME = auto()
    LESSON = auto()
    PRACTICE = auto()
    MIXED = auto()
    GAME = auto()
    DRILL = auto()


_SOURCES = {
    ActivityKind.REPEAT: Source.REPEAT,
    ActivityKind.LAST_GAME: Source.OWN_GAME,
    ActivityKind.PRACTICE: Source.IDEA,
    ActivityKind.MIXED: Source.MIXED,
}


class Activity(NamedTuple):
    kind: ActivityKind
    keys: tuple[str, ...] = ()  # Of its puzzles.
    idea: Idea | None = None


@dataclass(frozen=True)
class Day:
    """A day's activities, and how things stood when it began."""

    activities: list[Activity]
    tries: int
    games: int
    rated_games: int

    def keys_left(self, activity: Activity, learner: Learner) -> list[str]:
        """Return the keys of the activity's puzzles that have not been tried today."""
        tried = {t.key for t in learner.tries[self.tries :] if t.source is not Source.LESSON}
        return [key for key in activity.keys if key not in tried]

    def is_done(self, activity: Activity, learner: Learner) -> bool:
        if activity.kind is ActivityKind.GAME:
            return learner.finished_games > self.games
        if activity.kind is ActivityKind.LESSON:
            return activity.idea in learner.lessons
        return not self.keys_left(activity, learner)

    def is_finished(self, learner: Learner) -> bool:
        return all(self.is_done(activity, learner) for activity in self.activities)

    def set_for(
        self, activity: Activity, name: str, learner: Learner, rng: Random, library: Library
    ) -> ExerciseSet:
        """Return what is left of an activity's exercises, or all of them again if it is done."""
        if activity.kind is ActivityKind.LESSON and activity.idea:
            return sets.lesson_set(activity.idea)
        keys = self.keys_left(activity, learner) or activity.keys
        if activity.kind is ActivityKind.DRILL:
            return drill.drill_set(name, drill.read_cards(), keys, rng)
        items = sets.items_of(keys, _SOURCES[activity.kind], library, learner, rng)
        return ExerciseSet(name, [item._replace(idea=activity.idea or item.idea) for item in items])


def stored_day(library: Library, learner: Learner) -> Day | None:
    """Return the plan for the learner's day, if one has been made."""
    with suppress(ValueError, TypeError, LookupError):
        facts = json.loads(library.progress_of(_TOPIC, str(learner.today)) or "")
        activities = [
            Activity(ActivityKind(kind), tuple(keys), idea and Idea(idea))
            for kind, keys, idea in facts["activities"]
        ]
        return Day(**facts | {"activities": activities})
    return None


def day_for(library: Library, learner: Learner, rng: Random) -> Day:
    """Return the plan for the learner's day, which is made and kept when it is first asked for."""
    if not (stored := stored_day(library, learner)):
        return plan_again(library, learner, rng)
    if (day := _with_drill(stored, learner)) != stored:
        library.note_progress(_TOPIC, str(learner.today), json.dumps(asdict(day)))
    return day


def plan_again(library: Library, learner: Learner, rng: Random) -> Day:
    """Make a fresh plan for the learner's day, keep it in place of any other, and return it."""
    day = _with_drill(new_day(learner, rng), learner)
    library.note_progress(_TOPIC, str(learner.today), json.dumps(asdict(day)))
    return day


def new_day(learner: Learner, rng: Random) -> Day:
    """Return a fresh plan: repeats, the last game, a lesson, a few puzzles, and a game."""
    own = _from_last_game(learner)
    repeats = tuple(key for key in learner.due if key not in own)[:MOST_REPEATS]
    lessons = lessons_for_a_day(learner)
    activities = [
        *([Activity(ActivityKind.REPEAT, repeats)] if repeats else []),
        *([Activity(ActivityKind.LAST_GAME, own)] if own else []),
        *(Activity(ActivityKind.LESSON, idea=idea) for idea in lessons),
        _puzzles(
            learner, rng, lessons, max(2, _PUZZLES - len(repeats) // 2) if lessons else 2 * _PUZZLES
        ),
        Activity(ActivityKind.GAME),
    ]
    return Day(activities, len(learner.tries), learner.finished_games, len(learner.history.results))


def lessons_for_a_day(learner: Learner) -> list[Idea]:
    """Return the next lesson, and while those on the shapes are short, the next ones too."""
    if shaky_lesson(learner):
        return []
    lessons = [course()[idea] for idea in learner.lessons_left]
    shapes = list(takewhile(lambda lesson: lesson.part is Part.SHAPES, lessons))
    count = sum(total <= _MOVES_A_DAY for total in accumulate(each.moves for each in shapes))
    return learner.lessons_left[: max(1, count)]


def shaky_lesson(learner: Learner) -> Idea | None:
    """Return the latest lesson if it went badly and has not had its day of practice yet."""
    taken = [idea for idea in reversed(Idea) if idea in learner.lessons]
    if not (idea := max(taken, key=learner.lessons.__getitem__, default=None)):
        return None
    strength = learner.strengths[idea]
    is_practised = any(
        t.idea == idea and t.source is Source.IDEA and str(t.day) > learner.lessons[idea]
        for t in learner.tries
    )
    has_puzzles = any(idea in each.ideas for each in shipped().values())
    last_grades = {t.key: t.grade for t in learner.tries if t.idea == idea}
    unsolved = strength.failed + list(last_grades.values()).count(Grade.SKIPPED)
    is_shaky = unsolved >= _SHAKY_AFTER and unsolved > strength.solved
    return idea if is_shaky and has_puzzles and not is_practised else None


def level_for(learner: Learner, first_move: int) -> Opponent:
    """Return the level for the day's game. A loss does not drop an unplaced player far."""
    history, start = learner.history, STARTS[learner.experience].level
    if not history.results:
        return LADDER[start - 1]
    suited, last = history.suited_level(first_move), history.results[-1]
    if history.rating.is_placed:
        return suited
    lowest = BY_ID[last.bot].number
    if last.score < 1:
        lowest = min(lowest, start) - LARGEST_STEP
    return LADDER[max(suited.number, lowest) - 1]


def _with_drill(day: Day, learner: Learner) -> Day:
    """Return the plan with a drill before its game, if any of a repertoire is due.

    The books may have changed since the plan was made, so this adds or trims the drill.
    """
    try:
        cards = drill.read_cards()
    except GomokuError:  # The list of books says what is wrong with them.
        return day
    others = [each for each in day.activities if each.kind is not ActivityKind.DRILL]
    planned = (key for each in day.activities if each not in others for key in each.keys)
    keys = [key for key in planned if key in cards] or drill.most_due(
        cards, learner.tries, learner.today
    )
    drills = [Activity(ActivityKind.DRILL, tuple(keys))] if keys else []
    return replace(day, activities=[*others[:-1], *drills, *others[-1:]])


def _from_last_game(learner: Learner) -> tuple[str, ...]:
    """Return the key of the last game's takeaway, unless it has been tried already."""
    tried = {each.key for each in learner.tries}
    return tuple(g.takeaway for g in learner.games[:1] if g.takeaway and g.takeaway not in tried)


def _puzzles(learner: Learner, rng: Random, lessons: list[Idea], count: int) -> Activity:
    """Return a set on a shaky lesson, on the weakest idea that has been taught, or a mixed one.

    The last two take turns, since only a mixed set shows whether an idea is seen unprompted.
    """
    if shaky := shaky_lesson(learner):
        return Activity(ActivityKind.PRACTICE, tuple(sets.idea_keys(learner, rng, shaky)), shaky)
    known = [idea for idea in Idea if idea not in learner.lessons_left or idea in lessons]
    latest = (t.source for t in reversed(learner.tries) if t.source in (Source.IDEA, Source.MIXED))
    if next(latest, None) is not Source.IDEA:
        for idea in learner.weak_ideas:
            if idea in known and (keys := sets.idea_keys(learner, rng, idea, count)):
                return Activity(ActivityKind.PRACTICE, tuple(keys), idea)
    return Activity(ActivityKind.MIXED, tuple(sets.mixed_keys(learner, rng, count, known)))
