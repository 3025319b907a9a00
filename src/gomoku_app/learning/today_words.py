"""What Today says: its activities, what the day improved, and what comes tomorrow."""

from dataclasses import replace
from datetime import timedelta

from gomoku_app.ai.levels import BY_ID, Opponent
from gomoku_app.language import N_, _, ngettext
from gomoku_app.learning.learner import Learner
from gomoku_app.learning.today import (
    MOST_REPEATS,
    Activity,
    ActivityKind,
    Day,
    lessons_for_a_day,
    shaky_lesson,
)
from gomoku_app.learning.tries import Grade, Source
from gomoku_app.text.levels import level_name, level_title
from gomoku_app.text.prose import joined
from gomoku_app.text.rating import in_brief, puzzle_rating

_RESULTS = {1: N_("You beat {level}."), 0.5: N_("You drew with {level}.")}


def streak(days: int) -> str:
    """Return the streak in a few words. One day is no streak yet."""
    return _("{count} days in a row").format(count=days) if days > 1 else ""


def in_the_menu(learner: Learner, day: Day | None) -> str:
    """Return the menu's note on Today, or nothing for a player who has never opened it."""
    if day and day.is_finished(learner):
        what = _("Done for today")
    elif day:
        left = sum(not day.is_done(activity, learner) for activity in day.activities)
        what = _("{count} left today").format(count=left)
    elif due := min(len(learner.due), MOST_REPEATS):
        what = ngettext("{count} to repeat", "{count} to repeat", due).format(count=due)
    elif learner.experience and (idea := shaky_lesson(learner) or learner.next_lesson):
        what = _("Next: {lesson}").format(lesson=idea.label)
    else:
        what = ""
    return " · ".join(filter(None, [what, streak(learner.streak)]))


def lead(day: Day, learner: Learner) -> str:
    """Return the line above the day's activities, while some are left."""
    has_begun = any(day.is_done(activity, learner) for activity in day.activities)
    return (
        _("Press Enter for the next one.")
        if has_begun
        else _("About ten minutes. Press Enter to begin.")
    )


def describe(activity: Activity, is_done: bool, level: Opponent) -> tuple[str, str, str]:
    """Return an activity's name, a short note beside it, and a sentence about it."""
    size, idea = len(activity.keys), activity.idea
    count = ngettext("{count} puzzle", "{count} puzzles", size).format(count=size)
    match activity.kind:
        case ActivityKind.REPEAT:
            return _("Repeat"), count, _("You missed these before. See whether they have stuck.")
        case ActivityKind.LAST_GAME:
            return _("Your last game"), _("1 position"), _("Play its key moment again.")
        case ActivityKind.LESSON if idea:
            return _("Lesson"), idea.label, idea.sentence
        case ActivityKind.PRACTICE if idea:
            return (
                _("Practice"),
                idea.label,
                joined(_("This one has been hard for you."), idea.sentence),
            )
        case ActivityKind.DRILL:
            count = ngettext("{count} position", "{count} positions", size).format(count=size)
            return _("Your repertoire"), count, _("Play your own opening moves from memory.")
        case ActivityKind.GAME:
            about = _("{level}: {sees}").format(level=level_title(level), sees=_(level.sees))
            return (
                _("A game"),
                "" if is_done else level_title(level),
                _("Play another, if you like.") if is_done else about,
            )
    about = _("Puzzles on what you have learnt. Your first tries, without a hint, set your rating.")
    return _("Mixed set"), count, about


def gains(day: Day, learner: Learner) -> list[str]:
    """Return a short line for each thing that improved since the day began."""
    practised = {t.idea for t in learner.tries[day.tries :] if t.grade is Grade.SOLVED}
    ideas = (a.idea for a in day.activities if a.kind is ActivityKind.LESSON)
    lessons = [idea.label for idea in ideas if idea and idea in practised]
    lines = [_("Learnt: {lessons}.").format(lessons=_(", ").join(lessons))] if lessons else []
    tries = [t for t in learner.tries[day.tries :] if t.grade in (Grade.SOLVED, Grade.FAILED)]
    solved = [t for t in tries if t.grade is Grade.SOLVED]
    if solved:
        lines.append(
            _("Solved {count} of {total} at the first try.").format(
                count=len(solved), total=len(tries)
            )
        )
    if count := sum(t.grade is Grade.SKIPPED for t in learner.tries[day.tries :]):
        lines.append(_("Skipped {count}.").format(count=count))
    if count := sum(t.source is Source.REPEAT for t in solved):
        sentence = ngettext(
            "Got {count} right that you had missed.",
            "Got {count} right that you had missed.",
            count,
        )
        lines.append(sentence.format(count=count))
    before = replace(learner, tries=learner.tries[: day.tries])
    lines.append(puzzle_rating(learner.puzzle_rating, before.puzzle_rating))
    for result in learner.history.results[day.rated_games :][-1:]:
        if result.score:
            lines.append(_(_RESULTS[result.score]).format(level=level_name(BY_ID[result.bot])))
        if learner.history.rating.is_placed:
            lines.append(_("Rating {rating}").format(rating=in_brief(learner.history.rating)))
    return list(filter(None, lines))


def tomorrow(learner: Learner) -> str:
    """Return a sentence on what the next day brings."""
    due = min(len(learner.due_by(learner.today + timedelta(1))), MOST_REPEATS)
    lessons = " · ".join(idea.label for idea in lessons_for_a_day(learner))
    repeats = ngettext("{count} puzzle comes back.", "{count} puzzles come back.", due)
    if shaky := shaky_lesson(learner):
        main = _("More practice before the next lesson: {idea}.").format(idea=shaky.label)
    elif lessons:
        main = _("Lesson: {lessons}.").format(lessons=lessons)
    else:
        main = _("New puzzles and a game.")
    return joined(
        main,
        repeats.format(count=due) if due else "",
    )
