"""`gomoku progress`: the player's ratings, their lessons, and what is due."""

import argparse
import json
import time
from contextlib import closing
from typing import TYPE_CHECKING

from gomoku_app.cli.options import Commands, add_command, add_json
from gomoku_app.config.folders import library_path, settings_path
from gomoku_app.config.settings_file import load_settings
from gomoku_app.play.openings import Opening
from gomoku_app.text import _

if TYPE_CHECKING:
    from gomoku_app.learning.learner import Learner

_EXAMPLES = """\
gomoku progress
gomoku progress --json"""


def add_to(commands: Commands) -> None:
    add_json(
        add_command(commands, "progress", run, _("your ratings, lessons and repeats"), _EXAMPLES)
    )


def run(options: argparse.Namespace) -> int:
    from gomoku_app.learning.learner import Learner
    from gomoku_app.library.library import Library

    settings = load_settings(settings_path())[0]
    with closing(Library(library_path())) as library:
        learner = Learner.read(library, time.strftime("%Y-%m-%d"), settings.rules.rule)
    first_move = (1 if settings.you_start else -1) * (settings.opening is Opening.FREE)
    print(json.dumps(_facts(learner, first_move)) if options.json else _page(learner))
    return 0


def _facts(learner: "Learner", first_move: int) -> dict[str, object]:
    """Return the learner's standing as the object that `--json` prints."""
    rating, puzzles = learner.history.rating, learner.puzzle_rating
    ideas = {
        idea: {
            "name": idea.label,
            "strength": strength.share and round(strength.share, 2),
            "weak": strength.is_weak,
            "lesson_done": idea in learner.lessons,
            **strength._asdict(),
        }
        for idea, strength in learner.strengths.items()
    }
    return {
        "rating": round(rating.value) if rating.is_placed else None,
        "level": rating.auto_level(first_move).number,
        "rated_games": rating.results,
        "puzzle_rating": round(puzzles.value) if puzzles.is_placed else None,
        "puzzles_solved": len(learner.solved),
        "due": len(learner.due),
        "streak": learner.streak,
        "next_lesson": learner.next_lesson,
        "ideas": ideas,
    }


def _page(learner: "Learner") -> str:
    """Return the learner's standing as lines of text."""
    from gomoku_app.learning.standing import standing_lines

    lines = [
        *standing_lines(learner),
        (_("Next lesson"), learner.next_lesson.label if learner.next_lesson else ""),
        (_("To repeat"), str(len(learner.due))),
        (_("Days in a row"), str(learner.streak)),
        (_("Weak ideas"), _(", ").join(idea.label for idea in learner.weak_ideas)),
    ]
    return "\n".join(
        _("{name}: {value}").format(name=name, value=value) for name, value in lines if value
    )
