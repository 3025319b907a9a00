"""When a failed exercise comes back, by the FSRS algorithm, and the streak of days practised."""

from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime, time, timedelta

from gomoku_app.learning.tries import Grade, Source, Try

_LEARNT = timedelta(30)  # An exercise that could wait longer than this is not repeated again.
_DAY = timedelta(1)


def due_days(tries: Iterable[Try]) -> dict[str, date]:
    """Return the day on which each exercise is due again, by its key.

    A puzzle comes back only if it was failed, and a position of the repertoire always does.
    """
    histories: dict[str, list[Try]] = {}
    for tried in tries:
        is_failure = tried.grade is Grade.FAILED and tried.source is not Source.LESSON
        is_kept = tried.key in histories or tried.source is Source.DRILL
        if is_failure or (tried.grade is Grade.SOLVED and is_kept):
            histories.setdefault(tried.key, []).append(tried)
    days = {key: _due_day(history) for key, history in histories.items()}
    return {key: day for key, day in days.items() if day}


def streak(days: Collection[date], today: date) -> int:
    """Return how many days in a row were practised, up to today or yesterday.

    If the clock has been set back, the days that now lie ahead still count.
    """
    ahead = [day for day in days if day > today]
    day = next((d for d in (today, today - _DAY) if d in days), min(ahead, default=None))
    if day is None:
        return 0
    while day + _DAY in days:
        day += _DAY
    count = 0
    while day - count * _DAY in days:
        count += 1
    return count


def _due_day(history: list[Try]) -> date | None:
    """Return when an exercise with this history is due, or None once it is learnt."""
    from fsrs import Card, Rating, Scheduler  # It is slow to import, and a newcomer needs none.

    # Repeats go by whole days, so there are no steps of minutes and no random spread.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, day = Card(card_id=0), date.min
    for tried in history:
        is_failure = tried.grade is Grade.FAILED
        if tried.day > day or is_failure:  # A success counts only after a night's sleep.
            day = max(day, tried.day)
            noon = datetime.combine(day, time(12), UTC)
            card, _log = scheduler.review_card(
                card, Rating.Again if is_failure else Rating.Good, noon
            )
    is_learnt = card.due.date() - day > _LEARNT and history[0].source is not Source.DRILL
    return None if is_learnt else card.due.date()
