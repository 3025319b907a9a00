"""Positions with a win or a defence to find. One line of JSON holds one; users keep that format."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property
from importlib import resources
from typing import Any

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.patterns import Pattern
from gomoku_app.coach.plans import Means, Plan, passed
from gomoku_app.game import Colour, Move, Point, Position, Rule, Rules
from gomoku_app.game.notation import names_of, parse_move, parse_points
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form

# Many points stop a win by fours, so few such defences make puzzles. Finding the win trains it too.
KIN = {Motif.FOURS_AGAINST: Motif.WIN_BY_FOURS}


class Theme(StrEnum):
    FOURS = auto()
    THREES = auto()
    QUIET = auto()
    TRAP = auto()
    DEFENCE = auto()


@dataclass(frozen=True)
class Puzzle:
    rules: Rules
    black: tuple[Point, ...]
    white: tuple[Point, ...]
    to_move: Colour
    line: tuple[Move, ...]  # To the five, against the longest defence. Or the points that hold.
    theme: Theme | None = None
    rating: int | None = None  # On the ladder's scale, where it has been measured.
    motifs: tuple[Motif, ...] = ()
    threat: tuple[Move, ...] = ()  # In a defence, how the opponent would win after a pass.
    least_chance: float | None = None  # If given, any move that keeps this much holds too.

    @classmethod
    def of(cls, position: Position, line: Sequence[Move], **more: Any) -> "Puzzle":
        black, white = (tuple(position.stones.of(colour)) for colour in Colour)
        return cls(position.rules, black, white, position.to_move, tuple(line), **more)

    @classmethod
    def load(cls, text: str) -> "Puzzle":
        facts = json.loads(text)
        width, height, connect, rule = facts["rules"]
        rules = Rules(width, height, connect, Rule(rule))
        black, white = (parse_points(facts[colour], rules) for colour in Colour)
        line, threat = (
            tuple(parse_move(name, rules) for name in names.split())
            for names in (facts["line"], facts.get("threat", ""))
        )
        theme = Theme(facts["theme"]) if "theme" in facts else None
        more = theme, facts.get("rating"), tuple(map(Motif, facts.get("motifs", ())))
        return cls(rules, black, white, Colour(facts["to_move"]), line, *more, threat)

    def dump(self) -> str:
        rules = self.rules
        facts = {
            "rules": [rules.width, rules.height, rules.connect, rules.rule],
            "to_move": self.to_move,
            "line": names_of(self.line),
            "black": names_of(self.black),
            "white": names_of(self.white),
        }
        more: dict[str, Any] = {"theme": self.theme, "rating": self.rating, "motifs": self.motifs}
        more["threat"] = names_of(self.threat)
        facts |= {key: value for key, value in more.items() if value}
        return json.dumps(facts, separators=(",", ":"))

    @property
    def is_defence(self) -> bool:
        return self.theme is Theme.DEFENCE

    @cached_property
    def position(self) -> Position:
        return Position.set_up(self.rules, self.black, self.white, self.to_move)

    @cached_property
    def plan(self) -> Plan | None:
        """The win that is to be found, or to be stopped."""
        if not self.is_defence:
            return Plan(self.position, self.line, len(self.line)) if self.line else None
        return Plan(passed(self.position), self.threat, len(self.threat)) if self.threat else None

    @property
    def moves(self) -> int:
        """The winner's, with the one that makes five."""
        return own_moves(len(self.line))

    @cached_property
    def key(self) -> str:
        """The same for every rotation and mirror image. Progress is filed under it."""
        rules = self.rules
        stones = "/".join(map(names_of, normal_form(self.black, self.white, rules)))
        text = f"{rules.width} {rules.height} {rules.connect} {rules.rule} {self.to_move} {stones}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def plays_out(self) -> bool:
        """Whether the line ends in the solver's win. An illegal move raises GomokuError."""
        outcome = play_all(self.position, self.line).outcome
        return bool(self.line and outcome and outcome.winner is self.to_move)


def theme_of(plan: Plan) -> Theme:
    if plan.finish and plan.finish.pattern is Pattern.TRAP:
        return Theme.TRAP
    if plan.means is Means.QUIET:
        return Theme.QUIET
    is_by_threes = plan.finish and plan.finish.pattern is Pattern.DOUBLE_THREE
    return Theme.THREES if is_by_threes or plan.means is Means.THREES else Theme.FOURS


@cache
def shipped() -> tuple[Puzzle, ...]:
    """Easiest first."""
    text = resources.files(__package__).joinpath("puzzles.jsonl").read_text("ascii")
    return tuple(map(Puzzle.load, text.splitlines()))


def with_motif(motif: Motif) -> list[Puzzle]:
    return [p for p in shipped() if motif in p.motifs or KIN.get(motif) in p.motifs]
