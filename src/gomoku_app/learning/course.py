"""The course: a lesson for each idea, read from the TOML files in `lessons/`.

The files' names put them in order. `docs/architecture.md` describes their format.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from importlib import resources
from typing import Any

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask, position_from
from gomoku_app.coach.slide import Slide
from gomoku_app.game import GomokuError, Move, Position
from gomoku_app.game.notation import parse_points
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_, _, spoken
from gomoku_app.learning.exercise import Judgement


class Part(StrEnum):
    """A part of the course. The last is for those who play Renju or tournaments."""

    SHAPES = auto()
    DEFENCE = auto()
    ATTACK = auto()
    QUIET = auto()
    OPENING = auto()
    TOURNAMENTS = auto()

    @property
    def label(self) -> str:
        return _(_PART_NAMES[self])


_PART_NAMES = {
    Part.SHAPES: N_("The shapes"),
    Part.DEFENCE: N_("Defence"),
    Part.ATTACK: N_("Attacks"),
    Part.QUIET: N_("Quiet moves"),
    Part.OPENING: N_("The opening"),
    Part.TOURNAMENTS: N_("Renju and tournaments (optional)"),
}


@dataclass(frozen=True)
class WorkedExample:
    """An exercise that asks for nothing. The learner steps through its solution."""

    position: Position
    steps: Sequence[dict[str, str]]

    @property
    def goal(self) -> str:
        return _("Example")

    def prompt(self) -> None:
        return None

    def judge(self, move: Move) -> Judgement:
        raise GomokuError(MoveProblem.GAME_OVER)

    def hints(self) -> list[Slide]:
        return []

    def solution(self) -> list[Slide]:
        return list(map(self._slide, self.steps))

    def _slide(self, step: dict[str, str]) -> Slide:
        """Return a step of the lesson's file as a slide, in the player's language."""
        line, stones, key, good, bad, danger = (
            parse_points(step.get(name, ""), self.position.rules)
            for name in ("line", "stones", "key", "good", "bad", "danger")
        )
        return Slide(
            self.position,
            step.get(spoken(), step["en"]),
            line,
            stones=frozenset(stones),
            key=key[0] if key else None,
            good=frozenset(good),
            bad=frozenset(bad),
            danger=frozenset(danger),
        )


@dataclass(frozen=True)
class Lesson:
    """A lesson's file. Its positions are set up only when they are asked for."""

    facts: dict[str, Any]

    @property
    def idea(self) -> Idea:
        return Idea(self.facts["idea"])

    @property
    def part(self) -> Part:
        return Part(self.facts["part"])

    @property
    def example(self) -> WorkedExample:
        return WorkedExample(position_from(self.facts["example"]), self.facts["example"]["steps"])

    @property
    def moves(self) -> int:
        """About how many moves the learner has to find, as a measure of the lesson's length."""
        return sum(
            own_moves(len(each["line"].split())) if each["task"] == PuzzleTask.WIN else 1
            for each in self.facts["exercises"]
        )

    @property
    def puzzles(self) -> list[Puzzle]:
        return [
            Puzzle.from_facts({"ideas": [self.idea], **each}) for each in self.facts["exercises"]
        ]


@cache
def course() -> dict[Idea, Lesson]:
    """Return the lessons by their ideas, in the order in which they are taught."""
    files = sorted(resources.files(__package__).joinpath("lessons").iterdir(), key=lambda f: f.name)
    lessons = (Lesson(tomllib.loads(file.read_text("utf-8"))) for file in files)
    return {lesson.idea: lesson for lesson in lessons}
