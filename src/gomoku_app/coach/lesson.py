"""The lesson: small positions, each with one thing to find."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_app.coach.patterns import Formation, Pattern, formation_at, threats
from gomoku_app.game import Colour, Point, Position, Rule, Rules
from gomoku_app.game.notation import parse_points

_SIZE = 9


class Topic(StrEnum):
    FIVE = auto()
    FOUR = auto()
    OPEN_FOUR = auto()
    OPEN_THREE = auto()
    BROKEN_THREE = auto()
    FOUR_THREE = auto()
    DOUBLE_THREE = auto()
    FOULS = auto()
    TRAP = auto()


@dataclass(frozen=True, slots=True)
class Exercise:
    topic: Topic
    position: Position
    make: Pattern | None = None  # Without one, the task is to stop a threat or to try the fouls.
    sequel: tuple[Point, ...] = ()  # How the answer goes on to five, from the opponent's reply.

    def answers(self) -> list[Point]:
        """Any one will do, except among the fouls, where each is to be tried."""
        position = self.position
        if self.topic is Topic.FOULS:
            return sorted(position.forbidden())
        if self.make:
            return [p for p in position.legal_points() if self.made(p).pattern is self.make]
        return [point for point in position.legal_points() if not self.left_by(point)]

    def made(self, point: Point) -> Formation:
        return formation_at(self.position.stones, point, self.position.to_move)

    def left_by(self, point: Point) -> Formation | None:
        """The opponent's worst threat after this move."""
        after = self.position.play(point)
        return next(iter(threats(after.stones, after.to_move)), None)


def exercises() -> list[Exercise]:
    return [
        _exercise(Topic.FIVE, "c3 d4 e5 f6", "b2 d5 e4 f4", Pattern.FIVE),
        _exercise(Topic.FOUR, "b5 d4 e6 f3", "c5 d5 f5 g5"),
        _exercise(Topic.OPEN_FOUR, "c5 d5 f5", "d4 e7 g3", Pattern.OPEN_FOUR, "b5 g5"),
        _exercise(Topic.OPEN_THREE, "d5 e3 g4", "d4 e5 f6"),
        _exercise(Topic.BROKEN_THREE, "d5 f4 c7", "e3 e5 e6"),
        _exercise(
            Topic.FOUR_THREE, "c4 d4 e4 f5 f6", "b4 d5 e6 d3 h7", Pattern.FOUR_THREE, "g4 f7 f8 f3"
        ),
        _exercise(
            Topic.DOUBLE_THREE, "c5 d5 e6 e7", "d6 c3 g6 f2", Pattern.DOUBLE_THREE, "f5 e4 e3 e8"
        ),
        _exercise(
            Topic.FOULS,
            "a1 b1 c1 e1 f1  b7 d7 c6 c8  i9 i8 i7 h5 g5 f5",
            "d5 f8 c3 g3",
            rule=Rule.RENJU,
        ),
        _exercise(
            Topic.TRAP, "b2 g6 h6 f7 f8", "c3 d4 g7 c7", Pattern.TRAP, "d6 f6", rule=Rule.RENJU
        ),
    ]


def _exercise(
    topic: Topic,
    black: str,
    white: str,
    make: Pattern | None = None,
    sequel: str = "",
    rule: Rule = Rule.FREESTYLE,
) -> Exercise:
    rules = Rules(_SIZE, _SIZE, rule=rule)
    stones = parse_points(black, rules), parse_points(white, rules)
    to_move = Colour.WHITE if make is Pattern.TRAP else Colour.BLACK
    position = Position.set_up(rules, *stones, to_move)
    return Exercise(topic, position, make, parse_points(sequel, rules))
