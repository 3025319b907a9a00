"""Where a player stands: their ratings, their lessons, what is due, and each idea's strength."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.rating import Belief, History, Rating
from gomoku_app.game import Rule
from gomoku_app.learning import own_games
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.course import Part, course
from gomoku_app.learning.own_games import OwnGame
from gomoku_app.learning.schedule import due_days, streak
from gomoku_app.learning.tries import Grade, Source, Try, tries_in
from gomoku_app.library.library import Library

_LESSONS, _LEARNER = "lessons", "learner"
PUZZLE_FLOOR = 400
_PUZZLE_DEVIATION = 250
# How much a success and a failure count for the puzzle rating, by where the puzzle was met.
_WEIGHTS = {Source.MIXED: (1, 1), Source.IDEA: (0.2, 0.7)}
_RECENT = 8  # An idea's strength goes by this many of its latest tries and games.
_WEAK_AFTER = 3  # Failures.
_WEAK_BELOW = 0.6


class Experience(StrEnum):
    """The player's own answer to how much they have played."""

    NEW = auto()
    CASUAL = auto()
    EXPERIENCED = auto()


class Start(NamedTuple):
    """Where a player of some experience begins."""

    lesson: Idea
    puzzle_rating: int
    level: int


STARTS = {
    Experience.NEW: Start(Idea.FIVE, 500, 2),
    Experience.CASUAL: Start(Idea.FOUR_THREE, 800, 6),
    Experience.EXPERIENCED: Start(Idea.WIN_BY_FOURS, 1300, 11),
    None: Start(Idea.FIVE, 800, 4),
}


class Strength(NamedTuple):
    """How an idea has gone lately."""

    solved: int = 0
    failed: int = 0  # In exercises.
    missed: int = 0  # In games.

    @property
    def share(self) -> float | None:
        """The share of the times that it was seen, or None if it has not come up."""
        return self.solved / sum(self) if any(self) else None

    @property
    def is_weak(self) -> bool:
        return self.failed + self.missed >= _WEAK_AFTER and (self.share or 0) < _WEAK_BELOW


@dataclass(frozen=True)
class Learner:
    """All that is known about a player's learning, as it stands on one day."""

    today: date
    rule: Rule = Rule.FREESTYLE  # The one that they play.
    experience: Experience | None = None  # None until they have been asked.
    history: History = field(default_factory=History)
    tries: Sequence[Try] = ()
    lessons: Mapping[str, str] = field(default_factory=dict)  # The day that each was finished.
    games: Sequence[OwnGame] = ()
    own_keys: Sequence[str] = ()  # Of the puzzles from their games.
    finished_games: int = 0  # Against the computer.

    @classmethod
    def read(cls, library: Library, today: str, rule: Rule) -> "Learner":
        """Return the player's standing on a day, from all that the library holds about them."""
        answer = library.progress_of(_LEARNER, "experience")
        return cls(
            date.fromisoformat(today),
            rule,
            next((each for each in Experience if each == answer), None),
            History.of(library.results()),
            tries_in(library),
            library.progress(_LESSONS),
            own_games.latest_games(library),
            own_games.own_puzzle_keys(library),
            own_games.finished_games(library),
        )

    @cached_property
    def puzzle_rating(self) -> Rating:
        """The rating from the first try at each shipped puzzle, outside the lessons."""
        bell = NormalDist(STARTS[self.experience].puzzle_rating, _PUZZLE_DEVIATION)
        belief, seen = Belief.shaped(bell.pdf), set[str]()
        for tried in self._judged_tries:
            if tried.key not in seen and tried.source in _WEIGHTS and tried.key in shipped():
                is_failure = tried.grade is Grade.FAILED
                weight = _WEIGHTS[tried.source][is_failure]
                belief = belief.after(shipped()[tried.key].rating, not is_failure, weight)
            seen.add(tried.key)
        return belief.rating._replace(value=max(belief.rating.value, PUZZLE_FLOOR))

    @cached_property
    def solved(self) -> set[str]:
        """The keys of the puzzles that have been solved, with or without help."""
        tries = (t for t in self.tries if t.source is not Source.LESSON or t.key in shipped())
        solved = (t for t in tries if t.grade in (Grade.SOLVED, Grade.HELPED))
        return {t.key for t in solved if t.source is not Source.DRILL}

    def due_by(self, day: date) -> list[str]:
        """Return the keys of the puzzles to repeat by that day, the longest overdue first."""
        days = self._due_days
        return sorted((key for key in days if days[key] <= day), key=days.__getitem__)

    @property
    def due(self) -> list[str]:
        return self.due_by(self.today)

    @property
    def streak(self) -> int:
        days = {tried.day for tried in self.tries if tried.grade is not Grade.SKIPPED}
        return streak(days, self.today)

    @property
    def lessons_left(self) -> list[Idea]:
        """The lessons still to take, in order. The last part is only for those who play Renju."""
        ideas = list(course())
        ideas = ideas[ideas.index(STARTS[self.experience].lesson) :]
        wanted = (
            i for i in ideas if course()[i].part is not Part.TOURNAMENTS or self.rule is Rule.RENJU
        )
        return [idea for idea in wanted if idea not in self.lessons]

    @property
    def next_lesson(self) -> Idea | None:
        return next(iter(self.lessons_left), None)

    @cached_property
    def strengths(self) -> dict[Idea, Strength]:
        """The strength of each idea, from its latest exercises and the games that missed it."""
        events: dict[str, list[tuple[str, str]]] = {idea: [] for idea in Idea}
        for game in reversed(self.games):
            for idea in game.missed:
                events.setdefault(idea, []).append((game.date, "missed"))
        for tried in self._judged_tries:
            listed = shipped().get(tried.key)
            if tested := tried.idea or (listed and listed.ideas[0]):
                events.setdefault(tested, []).append((str(tried.day), tried.grade))
        strengths = {}
        for idea in Idea:
            recent = [kind for _day, kind in sorted(events[idea], key=lambda e: e[0])[-_RECENT:]]
            strengths[idea] = Strength(*map(recent.count, Strength._fields))
        return strengths

    @property
    def weak_ideas(self) -> list[Idea]:
        """The ideas that need practice, the weakest first."""
        weak = (idea for idea, strength in self.strengths.items() if strength.is_weak)
        return sorted(
            weak, key=lambda idea: (self.strengths[idea].share, -sum(self.strengths[idea]))
        )

    @cached_property
    def _due_days(self) -> dict[str, date]:
        days = due_days(tried for tried in self.tries if tried.source is not Source.DRILL)
        return {key: day for key, day in days.items() if key in self.own_keys or key in shipped()}

    @property
    def _judged_tries(self) -> list[Try]:
        return [tried for tried in self.tries if tried.grade in (Grade.SOLVED, Grade.FAILED)]


def note_experience(library: Library, experience: Experience) -> None:
    library.note_progress(_LEARNER, "experience", experience)


def note_lesson(library: Library, idea: Idea, today: str) -> None:
    """Note that a lesson has been finished."""
    library.note_progress(_LESSONS, idea, today)
