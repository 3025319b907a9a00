"""The log of every try at an exercise. Ratings, repeats and streaks are all worked out from it."""

import json
from contextlib import suppress
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from gomoku_app.library.library import Library

_TOPIC = "tries"


class Grade(StrEnum):
    """How a try went. The library stores these values."""

    SOLVED = auto()
    FAILED = auto()  # It is logged at the first wrong move or hint, so that leaving hides nothing.
    HELPED = auto()  # Solved after failing, which is in the log already.
    SKIPPED = auto()


class Source(StrEnum):
    """Where an exercise was met. The library stores these values."""

    MIXED = auto()
    IDEA = auto()  # In a set on one idea, which gives half the answer away.
    LESSON = auto()
    OWN_GAME = auto()
    REPEAT = auto()
    DRILL = auto()  # A position of the player's repertoire.


class Try(NamedTuple):
    key: str  # The puzzle's.
    day: date
    grade: Grade
    source: Source
    idea: str | None = None  # What it was a test of. Without one, a shipped puzzle's main idea.


def tries_in(library: Library) -> list[Try]:
    """Return the tries in order. One that cannot be read is left out, and left in the library."""
    tries = []
    for _number, text in sorted(library.progress(_TOPIC).items()):
        with suppress(ValueError, TypeError):
            key, day, grade, source, idea = json.loads(text)
            tries.append(Try(key, date.fromisoformat(day), Grade(grade), Source(source), idea))
    return tries


def has_tries(library: Library) -> bool:
    return bool(library.read("SELECT 1 FROM progress WHERE topic = ? LIMIT 1", _TOPIC))


def note_try(library: Library, tried: Try) -> None:
    """Add a try to the log. It is filed by number and not by time, since clocks can be set back."""
    name = f"{len(library.progress(_TOPIC)):07} {tried.day} {tried.key}"
    library.note_progress(_TOPIC, name, json.dumps(tried, default=str))
