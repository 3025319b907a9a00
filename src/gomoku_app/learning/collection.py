"""The shipped puzzles. Each is listed by a few facts, and set up only once it is chosen."""

import json
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from gomoku_app.coach.puzzles import Puzzle


class Listed(NamedTuple):
    """A shipped puzzle that has not been set up yet."""

    key: str
    rating: int
    ideas: list[str]  # Their ids, the main one first.
    rule: str
    facts: dict[str, Any]

    def puzzle(self) -> Puzzle:
        return Puzzle.from_facts(self.facts)


@cache
def shipped() -> dict[str, Listed]:
    """Return the shipped puzzles by their keys, the easiest first."""
    text = resources.files("gomoku_app.coach").joinpath("puzzles.jsonl").read_text("ascii")
    rows = map(json.loads, text.splitlines())
    return {r["key"]: Listed(r["key"], r["rating"], r["ideas"], r["rules"][-1], r) for r in rows}
