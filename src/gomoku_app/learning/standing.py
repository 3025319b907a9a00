"""A learner's standing in words, for the Progress screen and `gomoku progress`."""

from gomoku_app.language import _, ngettext
from gomoku_app.learning.course import course
from gomoku_app.learning.learner import Learner, Strength
from gomoku_app.text.levels import level_title
from gomoku_app.text.prose import joined
from gomoku_app.text.rating import in_brief, rating_with_margin


def standing_lines(learner: Learner) -> list[tuple[str, str]]:
    """Return a name and a value for the rating, an even match, the puzzles and the course."""
    rating, puzzles = learner.history.rating, learner.puzzle_rating
    games = ngettext("{count} game", "{count} games", rating.results).format(count=rating.results)
    solved = _("{count} solved").format(count=len(learner.solved))
    done = sum(idea in learner.lessons for idea in course())
    return [
        (_("Rating"), f"{rating_with_margin(rating)} · {games}"),
        *([(_("Suits you"), level_title(rating.level))] if rating.is_placed else []),
        (_("Puzzles"), f"{in_brief(puzzles)} · {solved}" if puzzles.is_placed else solved),
        (_("Lessons"), _("{done} of {total} done").format(done=done, total=len(course()))),
    ]


def strength_sentence(strength: Strength) -> str:
    """Return how an idea has gone lately, in exercises and in games."""
    tried = strength.solved + strength.failed
    solved = _("Solved {count} of {total} at the first try.").format(
        count=strength.solved, total=tried
    )
    missed = ngettext("Missed in {count} game.", "Missed in {count} games.", strength.missed)
    sentence = joined(
        solved if tried else "", missed.format(count=strength.missed) if strength.missed else ""
    )
    return sentence or _("It has not come up yet.")
