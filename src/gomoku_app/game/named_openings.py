"""The 26 ways to place three stones: in the centre, next to it, and within two points of it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gomoku_app.game.points import Move, Point
from gomoku_app.game.position import Position
from gomoku_app.game.rules import Rules
from gomoku_app.game.symmetry import Transform, symmetries
from gomoku_app.language import N_


class NamedOpening(NamedTuple):
    code: str  # Direct, with the second stone above the first, or indirect, with it diagonal.
    name: str
    third: tuple[int, int]  # To the right of the centre, and above it.

    def stones(self, rules: Rules) -> tuple[Point, ...]:
        """Return the opening's three stones on this board, in the order of play."""
        second = (0, 1) if self.code.startswith("D") else (1, 1)
        return tuple(map(rules.centre.step, ((0, 0), second, self.third)))


NAMED_OPENINGS = {
    row[0]: NamedOpening(*row)
    for row in (
        ("D1", N_("Kansei"), (0, 2)),
        ("D2", N_("Keigetsu"), (1, 2)),
        ("D3", N_("Sosei"), (2, 2)),
        ("D4", N_("Kagetsu"), (1, 1)),
        ("D5", N_("Zangetsu"), (2, 1)),
        ("D6", N_("Ugetsu"), (1, 0)),
        ("D7", N_("Kinsei"), (2, 0)),
        ("D8", N_("Shogetsu"), (0, -1)),
        ("D9", N_("Kyugetsu"), (1, -1)),
        ("D10", N_("Shingetsu"), (2, -1)),
        ("D11", N_("Zuisei"), (0, -2)),
        ("D12", N_("Sangetsu"), (1, -2)),
        ("D13", N_("Yusei"), (2, -2)),
        ("I1", N_("Chosei"), (2, 2)),
        ("I2", N_("Kyogetsu"), (2, 1)),
        ("I3", N_("Kosei"), (2, 0)),
        ("I4", N_("Suigetsu"), (2, -1)),
        ("I5", N_("Ryusei"), (2, -2)),
        ("I6", N_("Ungetsu"), (1, 0)),
        ("I7", N_("Hogetsu"), (1, -1)),
        ("I8", N_("Rangetsu"), (1, -2)),
        ("I9", N_("Gingetsu"), (0, -1)),
        ("I10", N_("Myojo"), (0, -2)),
        ("I11", N_("Shagetsu"), (-1, -1)),
        ("I12", N_("Meigetsu"), (-1, -2)),
        ("I13", N_("Suisei"), (-2, -2)),
    )
}


def has_named_openings(rules: Rules) -> bool:
    return rules.connect == 5 and min(rules.width, rules.height) >= 9


def named_opening(start: Position, moves: Sequence[Move]) -> NamedOpening | None:
    """Return the named opening that the first three moves make in any orientation, or None."""
    rules = start.rules
    is_usual = has_named_openings(rules) and start == Position.empty(rules)
    return _by_stones(rules).get(tuple(moves[:3])) if is_usual else None


def find_opening(text: str) -> NamedOpening | None:
    """Return the opening with this code or name, in any case, or None."""
    known = (each for each in NAMED_OPENINGS.values() if text.strip().title() in each[:2])
    return next(known, None)


@cache
def _by_stones(rules: Rules) -> dict[tuple[Move, ...], NamedOpening]:
    """Return a map from the three stones of each opening, in every orientation, to the opening."""
    small = Rules(5, 5)  # It has a centre to turn about, which a board of even size lacks.
    shift = Transform(right=rules.centre.column - 2, higher=rules.centre.row - 2)
    return {
        tuple(shift(turn(stone)) for stone in opening.stones(small)): opening
        for opening in NAMED_OPENINGS.values()
        for turn in symmetries(small)
    }
