"""Positions with a forced win to find. One line of JSON holds one; users keep that format."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from importlib import resources

from gomoku_app.ai.bot import own_moves
from gomoku_app.game import Colour, Move, Point, Position, Rule, Rules
from gomoku_app.game.notation import parse_move, parse_points
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form


class Grade(IntEnum):
    """Each value is the fewest moves that a puzzle of the grade takes."""

    FIRST_STEPS = 1
    EASY = 3
    MEDIUM = 4
    HARD = 6
    EXPERT = 8


@dataclass(frozen=True)
class Puzzle:
    rules: Rules
    black: tuple[Point, ...]
    white: tuple[Point, ...]
    to_move: Colour
    line: tuple[Move, ...]  # To the five, against the longest defence.

    @classmethod
    def of(cls, position: Position, line: Sequence[Move]) -> "Puzzle":
        black, white = (tuple(position.stones.of(colour)) for colour in Colour)
        return cls(position.rules, black, white, position.to_move, tuple(line))

    @classmethod
    def load(cls, text: str) -> "Puzzle":
        facts = json.loads(text)
        width, height, connect, rule = facts["rules"]
        rules = Rules(width, height, connect, Rule(rule))
        black, white = (parse_points(facts[colour], rules) for colour in Colour)
        line = tuple(parse_move(name, rules) for name in facts["line"].split())
        return cls(rules, black, white, Colour(facts["to_move"]), line)

    def dump(self) -> str:
        rules = self.rules
        facts = {
            "rules": [rules.width, rules.height, rules.connect, rules.rule],
            "to_move": self.to_move,
            "line": _names(self.line),
            "black": _names(self.black),
            "white": _names(self.white),
        }
        return json.dumps(facts, separators=(",", ":"))

    @cached_property
    def position(self) -> Position:
        return Position.set_up(self.rules, self.black, self.white, self.to_move)

    @property
    def moves(self) -> int:
        """The winner's, with the one that makes five."""
        return own_moves(len(self.line))

    @property
    def grade(self) -> Grade:
        return max(grade for grade in Grade if grade <= self.moves)

    @cached_property
    def key(self) -> str:
        """The same for every rotation and mirror image. Progress is filed under it."""
        rules = self.rules
        stones = "/".join(map(_names, normal_form(self.black, self.white, rules)))
        text = f"{rules.width} {rules.height} {rules.connect} {rules.rule} {self.to_move} {stones}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def plays_out(self) -> bool:
        """Whether the line ends in the solver's win. An illegal move raises GomokuError."""
        outcome = play_all(self.position, self.line).outcome
        return bool(self.line and outcome and outcome.winner is self.to_move)


@cache
def shipped() -> tuple[Puzzle, ...]:
    """Shortest first."""
    text = resources.files(__package__).joinpath("puzzles.jsonl").read_text("ascii")
    return tuple(map(Puzzle.load, text.splitlines()))


def _names(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
