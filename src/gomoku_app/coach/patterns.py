"""What a stone makes and what it stops, read off the board with no search."""

from enum import IntEnum
from typing import NamedTuple

from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.game.fouls import foul_at
from gomoku_app.game.points import DIRECTIONS, Direction
from gomoku_app.game.shapes import Shape
from gomoku_app.game.stones import Stones
from gomoku_app.game.threats import Prospect, Threat, prospect_at


class Pattern(IntEnum):
    """What one stone makes, the slowest first. Like shapes, they are named as in five in a row."""

    NONE = 0
    OPEN_TWO = 1
    OPEN_THREE = 2
    FOUR = 3
    DOUBLE_THREE = 4
    FOUR_THREE = 5
    TRAP = 6  # A four whose one block is forbidden.
    DOUBLE_FOUR = 7
    OPEN_FOUR = 8
    FIVE = 9

    @property
    def has_four(self) -> bool:
        return self >= Pattern.FOUR and self is not Pattern.DOUBLE_THREE


_OF_THREAT = {
    Threat.NONE: Pattern.NONE,
    Threat.DOUBLE_THREE: Pattern.DOUBLE_THREE,
    Threat.FOUR_THREE: Pattern.FOUR_THREE,
    Threat.DOUBLE_FOUR: Pattern.DOUBLE_FOUR,
    Threat.OPEN_FOUR: Pattern.OPEN_FOUR,
    Threat.FIVE: Pattern.FIVE,
}
_OF_SHAPE = {
    Shape.FOUR: Pattern.FOUR,
    Shape.OPEN_THREE: Pattern.OPEN_THREE,
    Shape.OPEN_TWO: Pattern.OPEN_TWO,
}


class Formation(NamedTuple):
    """What a stone of `colour` on `point` makes, together with `stones`."""

    point: Point
    colour: Colour
    pattern: Pattern = Pattern.NONE
    stones: frozenset[Point] = frozenset()

    @property
    def ways(self) -> list[Direction]:
        """The lines through the point that its stones lie on."""
        offsets = [(s.column - self.point.column, s.row - self.point.row) for s in self.stones]
        return [way for way in DIRECTIONS if any(x * way[1] == y * way[0] for x, y in offsets)]


class Purpose(NamedTuple):
    """What a move makes, and what it stops."""

    move: Move
    makes: Formation | None = None
    stops: Formation | None = None  # What the opponent could have made next, and now cannot.

    @property
    def stones(self) -> frozenset[Point]:
        parts = filter(None, (self.makes, self.stops))
        return frozenset(stone for part in parts for stone in part.stones)


def formation_at(board: Stones, point: Point, colour: Colour) -> Formation:
    """Return the strongest pattern that a stone of `colour` would make on an empty point."""
    prospect = prospect_at(board, point, colour)
    pattern, stones = _OF_THREAT[prospect.threat], prospect.stones()
    if pattern is Pattern.OPEN_FOUR and not _is_unbroken_four(prospect):
        pattern = Pattern.DOUBLE_FOUR
    elif pattern < Pattern.TRAP and _is_trap(prospect):
        pattern, stones = Pattern.TRAP, _stones_of(prospect, Shape.FOUR)
    elif pattern is Pattern.NONE:
        shape = max((shape for shape in prospect.shapes if shape in _OF_SHAPE), default=Shape.FIVE)
        pattern, stones = _OF_SHAPE.get(shape, Pattern.NONE), _stones_of(prospect, shape)
    # On short lines a lone stone counts as a shape, which would tell a player nothing.
    return (
        Formation(point, colour, pattern, frozenset(stones)) if stones else Formation(point, colour)
    )


def threats(board: Stones, colour: Colour) -> list[Formation]:
    """Return each point where one stone would win or make a double threat, the worst first."""
    weakest = Pattern.DOUBLE_THREE if board.rules.connect > 3 else Pattern.DOUBLE_FOUR
    sharp = (p for p in board.of(None) if max(board.shapes(p, colour)) >= Shape.OPEN_THREE)
    made = (formation_at(board, point, colour) for point in sharp)
    return sorted((m for m in made if m.pattern >= weakest), key=lambda m: (-m.pattern, m.point))


def crossing_at(board: Stones, point: Point, colour: Colour) -> Formation | None:
    """Return the lines that cross at a point: an open three or better, and another three."""
    prospect = prospect_at(board, point, colour)
    second, best = sorted(prospect.shapes)[-2:]
    if best < Shape.OPEN_THREE or second < Shape.THREE or board.rules.connect < 5:
        return None
    made = formation_at(board, point, colour)
    return made._replace(stones=frozenset(_stones_of(prospect, Shape.THREE)))


def crossing_prepared(board: Stones, stone: Point) -> Formation | None:
    """Return the best crossing that exists only because of this stone on the board."""
    colour, before = board[stone], board.put(stone, None)
    assert colour
    in_line = (stone.step(way, far) for way in DIRECTIONS for far in range(-4, 5))
    free = (point for point in in_line if point in board.rules and not board[point])
    found = (crossing_at(board, p, colour) for p in free if not crossing_at(before, p, colour))
    return max(filter(None, found), key=lambda made: (made.pattern, made.point), default=None)


def is_forced(position: Position, move: Move) -> bool:
    """Return whether the move makes five or blocks a four."""
    return isinstance(move, Point) and any(position.stones.wins(move, colour) for colour in Colour)


def is_four(position: Position, move: Move) -> bool:
    """Return whether the move makes a four that can be blocked."""
    return pattern_of(position, move) in (Pattern.FOUR, Pattern.FOUR_THREE)


def pattern_of(position: Position, move: Move) -> Pattern:
    """Return what the move would make for the side to move."""
    if not isinstance(move, Point):
        return Pattern.NONE
    return formation_at(position.stones, move, position.to_move).pattern


def purpose_of(position: Position, move: Move) -> Purpose:
    """Return what the move makes and stops, leaving out what is too slight to mention."""
    if not isinstance(move, Point):
        return Purpose(move)
    made = formation_at(position.stones, move, position.to_move)
    stops = None if made.pattern is Pattern.FIVE else _stopped(position, move)
    if stops and stops.pattern is Pattern.OPEN_THREE and made.pattern >= Pattern.FOUR:
        stops = None
    if stops and stops.pattern < Pattern.FIVE and made.pattern >= Pattern.TRAP:
        stops = None  # The move wins, so that threat would never have been carried out.
    # Beside a block, a two is not worth a sentence.
    least = Pattern.OPEN_THREE if stops and stops.pattern > Pattern.OPEN_THREE else Pattern.OPEN_TWO
    return Purpose(move, made if made.pattern >= least else None, stops)


def _stopped(position: Position, point: Point) -> Formation | None:
    """Return the opponent's threat that a stone on this point stops.

    Only the most urgent kind of threat counts, and only if its stones keep no other like it.
    """
    board, them = position.stones, position.to_move.other
    if not (before := threats(board, them)):
        here = formation_at(board, point, them)
        return here if here.pattern is Pattern.OPEN_THREE else None
    after = threats(board.put(point, position.to_move), them)
    worst = before[0].pattern
    left = [threat for threat in after if threat.pattern >= worst]
    stopped = (
        threat
        for threat in before
        if threat.pattern is worst
        and not any(threat.point == other.point or threat.stones == other.stones for other in left)
    )
    return min(stopped, key=lambda threat: threat.point.distance(point), default=None)


def _stones_of(prospect: Prospect, weakest: Shape) -> list[Point]:
    """Return the stones of each line on which the prospect makes at least the `weakest` shape."""
    return [stone for way in prospect.directions(weakest) for stone in prospect.stones_along(way)]


def _is_unbroken_four(prospect: Prospect) -> bool:
    """Return whether an unstoppable four has no gap. Players call X.XXX.X two fours."""
    board = prospect.board.put(prospect.point, prospect.colour)
    runs = (
        board.run(prospect.point, way, prospect.colour)
        for way in prospect.directions(Shape.OPEN_FOUR)
    )
    return any(len(run) >= board.rules.connect - 1 for run in runs)


def _is_trap(prospect: Prospect) -> bool:
    """Return whether the stone makes a four that the opponent is forbidden to block."""
    if Shape.FOUR not in prospect.shapes or not prospect.board.rules.has_fouls(
        prospect.colour.other
    ):
        return False
    return (
        foul_at(prospect.board.put(prospect.point, prospect.colour), prospect.fives()[0])
        is not None
    )
