"""The migration that turns the puzzle and lesson progress of version 0.2 into a log of tries."""

import json
import sqlite3
from contextlib import suppress
from datetime import date, timedelta

_LONG_AGO = date(2000, 1, 1)  # For tries whose day was not kept.
_GAPS = (1, 3, 9, 27)  # A failed puzzle came back after so many days, for as long as it was solved.
_PAGES = (
    "five",
    "four",
    "open_four",
    "open_three",
    "broken_three",
    "four_three",
    "double_three",
    "fouls",
    "foul_trap",
)
# A chapter was done once the puzzles with these keys were solved.
_CHAPTERS = {
    "wrong_end": "c519004882cf02ee 973607433c79c1d6 6625abb00988f105",
    "initiative": "4ee927382eb61423 48cfc5919e152be8 d2402cc310575e0a",
    "win_by_fours": "eb53b46ac71e603c 1bb55f95f6e42e42 957fcae313596867",
    "win_by_threes": "56992b55db8dcb92 993cb707c615fd8b 80026ef581bb655e",
    "wasted_four": "123849fed9979d42 6c660511dcbf8521 fd1c6bb0880f4320",
    "counter_four": "48569e8c51152862 cc6f84a2dc33672e 7d146a1848fb3a4d",
    "foul_trap": "21cc7b7e10981803 cd37cf741be06a11 358807b66b2a9bbf",
    "early_win": "6883e4713b843894 43686af224e2ad3a 85160032156e8b47",
}
_OLD_TOPICS = "puzzles", "puzzle-first-tries", "puzzle-repeats", "lesson", "reviews-1", "motifs-1"


def convert_progress(database: sqlite3.Connection) -> None:
    """Rewrite the rows of `progress`. Stored reviews are dropped, since they are made anew."""
    query = "SELECT key, value FROM progress WHERE topic = ?"
    best, firsts, repeats, lesson = (dict(database.execute(query, [t])) for t in _OLD_TOPICS[:4])
    tries = []
    for key in sorted(best, key=lambda key: abs(_number(firsts.get(key)))):
        tries += _tries_at(key, best[key], firsts.get(key), repeats.get(key))
    rows = [
        ("tries", f"{n:07} {t[1]} {t[0]}", json.dumps(t, default=str)) for n, t in enumerate(tries)
    ]
    pages = max(_number(lesson.get("page")), _number(lesson.get("furthest")))
    chapters = [
        i
        for i, keys in _CHAPTERS.items()
        if all(best.get(k) in ("solved", "helped") for k in keys.split())
    ]
    rows += [("lessons", idea, str(_LONG_AGO)) for idea in [*_PAGES[:pages], *chapters]]
    database.executemany("DELETE FROM progress WHERE topic = ?", [[topic] for topic in _OLD_TOPICS])
    database.executemany("INSERT OR IGNORE INTO progress VALUES (?, ?, ?)", rows)


def _tries_at(
    key: str, best: str, first: str | None, repeat: str | None
) -> list[tuple[object, ...]]:
    """Return tries that would have left a puzzle as it was stored.

    `first` numbers the first try: it is negative for a failure, and 0 in a lesson. `repeat` is
    the day that the puzzle is due and the gap before it, or empty once it has been learnt.
    """
    source = "lesson" if first == "0" else "mixed"
    if best == "solved" and repeat is None and _number(first) >= 0:
        return [(key, _LONG_AGO, "solved", source, None)]
    day, gaps = _LONG_AGO, list(_GAPS) if repeat == "" else []
    with suppress(ValueError, OverflowError):
        due, last_gap = (repeat or "").split()
        gaps = [gap for gap in _GAPS if gap < int(last_gap)]
        day = date.fromisoformat(due) - timedelta(sum(gaps) + int(last_gap))
    was_solved_first = _number(first) > 0
    tries: list[tuple[object, ...]] = [(key, _LONG_AGO, "solved", source, None)] * was_solved_first
    tries.append(
        (key, day, "failed", "repeat" if was_solved_first or first == "0" else source, None)
    )
    if best != "tried":
        tries.append((key, day, "helped", "repeat", None))
    for gap in gaps:
        day += timedelta(gap)
        tries.append((key, day, "solved", "repeat", None))
    return tries


def _number(text: str | None) -> int:
    with suppress(ValueError):
        return int(text or 0)
    return 0
