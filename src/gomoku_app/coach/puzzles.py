"""Positions with something to find. One line of JSON holds one, and users keep that format."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any

from gomoku_app.coach.adviser import turned_moves
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.plans import Plan, passed
from gomoku_app.coach.targets import Target
from gomoku_app.game import Colour, Move, Point, Position, Rule, Rules
from gomoku_app.game.notation import names_of, parse_move, parse_points
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form

HOLDING_CHANCE = 0.15  # A defence holds if it keeps this chance of winning.


class PuzzleTask(StrEnum):
    """What a puzzle asks for, which also says what its `line` holds."""

    WIN = auto()  # The line goes to the five, against the longest defence.
    DEFEND = auto()  # It holds the points that do not lose.
    IMPROVE = auto()  # It holds the best move. Any that keeps `least_chance` will do.
    MARK = auto()  # It is empty, since the `target` tells the points from the board.


@dataclass(frozen=True)
class Puzzle:
    position: Position
    task: PuzzleTask
    line: tuple[Move, ...] = ()
    ideas: tuple[Idea, ...] = ()  # The main one first.
    rating: int | None = None
    threat: tuple[Move, ...] = ()  # In a defence, how the opponent would win after a pass.
    least_chance: float | None = None
    target: Target | None = None

    @classmethod
    def from_facts(cls, facts: dict[str, Any]) -> "Puzzle":
        """Return the puzzle that a JSON or TOML object describes."""
        position = position_from(facts)
        line, threat = (
            tuple(parse_move(name, position.rules) for name in facts.get(key, "").split())
            for key in ("line", "threat")
        )
        return cls(
            position,
            PuzzleTask(facts.get("task", PuzzleTask.WIN)),
            line,
            tuple(map(Idea, facts.get("ideas", ()))),
            facts.get("rating"),
            threat,
            facts.get("least_chance"),
            Target(facts["target"]) if "target" in facts else None,
        )

    def dump(self) -> str:
        """Return the puzzle as a line of JSON."""
        position, rules = self.position, self.position.rules
        facts: dict[str, object] = {
            "key": self.key,
            "rating": self.rating,
            "ideas": self.ideas or None,
            "task": self.task,
            "rules": [rules.width, rules.height, rules.connect, rules.rule],
            "to_move": position.to_move,
            **{colour.value: names_of(position.stones.of(colour)) for colour in Colour},
            "line": names_of(self.line) or None,
            "threat": names_of(self.threat) or None,
            "least_chance": self.least_chance,
            "target": self.target,
        }
        given = {key: value for key, value in facts.items() if value is not None}
        return json.dumps(given, separators=(",", ":"))

    @property
    def idea(self) -> Idea | None:
        return self.ideas[0] if self.ideas else None

    @cached_property
    def plan(self) -> Plan | None:
        """The win that is to be found, or to be stopped."""
        if self.task is PuzzleTask.WIN:
            return Plan(self.position, self.line, len(self.line))
        return Plan(passed(self.position), self.threat, len(self.threat)) if self.threat else None

    @cached_property
    def key(self) -> str:
        """The name under which progress is filed. It is the same however the board is turned.

        A position has one best move to find, but may have several kinds of point to mark.
        """
        position, rules = self.position, self.position.rules
        black, white = map(position.stones.of, Colour)
        stones = "/".join(map(names_of, normal_form(black, white, rules)))
        facts = rules.width, rules.height, rules.connect, rules.rule, position.to_move, stones
        text = " ".join(map(str, [*facts, *filter(None, [self.target])]))
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def turned(self, turn: Callable[[Point], Point]) -> "Puzzle":
        """Return the same puzzle on a board that is turned or mirrored."""
        line, threat = turned_moves(self.line, turn), turned_moves(self.threat, turn)
        return replace(
            self, position=turned_position(self.position, turn), line=line, threat=threat
        )

    def plays_out(self) -> bool:
        """Return whether the line ends in the solver's five. An illegal move raises GomokuError."""
        outcome = play_all(self.position, self.line).outcome
        return bool(self.line and outcome and outcome.winner is self.position.to_move)


def position_from(facts: dict[str, Any]) -> Position:
    """Return the position in a puzzle's object. By default Black is to move, at 15x15 freestyle."""
    width, height, connect, rule = facts.get("rules", (15, 15, 5, Rule.FREESTYLE))
    rules = Rules(width, height, connect, Rule(rule))
    black, white = (parse_points(facts[colour], rules) for colour in Colour)
    return Position.set_up(rules, black, white, Colour(facts.get("to_move", Colour.BLACK)))


def turned_position(position: Position, turn: Callable[[Point], Point]) -> Position:
    """Return the position on a board that is turned or mirrored."""
    black, white = (map(turn, position.stones.of(colour)) for colour in Colour)
    turned = Position.set_up(position.rules, black, white, position.to_move)
    return replace(turned, just_passed=position.just_passed)
