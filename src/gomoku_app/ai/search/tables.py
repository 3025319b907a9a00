"""The tables that the board looks shapes up in, derived from the win test of the rules."""

import sys
from array import array
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from pathlib import Path
from typing import NamedTuple

from gomoku_app.ai.search import constants as c
from gomoku_app.game import Colour, Rules
from gomoku_app.game.lines import (
    EDGE,
    EMPTY,
    OTHER,
    OWN,
    Goal,
    gaps,
    put,
    run,
    up_to_block,
    winning_gaps,
)

WEIGHTS_FILE = Path(__file__).with_name("weights.bin")

# A point's two bits in a line, as black and as white see it.
_CELLS = (EDGE + EMPTY + OTHER + OWN, EDGE + EMPTY + OWN + OTHER)
_ONE_STONE_LESS = {
    c.OPEN_FOUR: c.OPEN_THREE,
    c.FOUR: c.THREE,
    c.WIDE_THREE: c.OPEN_TWO,
    c.OPEN_THREE: c.OPEN_TWO,
    c.THREE: c.TWO,
    c.WIDE_TWO: c.OPEN_ONE,
    c.OPEN_TWO: c.OPEN_ONE,
    c.TWO: c.ONE,
    c.OPEN_ONE: c.OPEN_ONE,
    c.ONE: c.ONE,
    c.DEAD: c.DEAD,
}


class Tables(NamedTuple):
    """The arrays of C ints that the board looks up. Those by colour have Black's half first."""

    reach: int  # How many points each way decide a shape.
    before: bytearray  # By the bits before a point: a row of `views` for each colour.
    after: bytearray  # By the bits after it: a column.
    views: bytearray  # By colour, row and column: that colour's half of a view.
    prospects: bytearray  # By colour and four shapes.


def tables_for(rules: Rules) -> Tables:
    """Return the tables for these rules, which are built on first use."""
    black, white = rules.goal(Colour.BLACK), rules.goal(Colour.WHITE)
    return _tables(black, white, rules.has_fouls(Colour.BLACK))


@cache
def fitted_weights() -> bytearray:
    """Return the shipped weights of the network, in this machine's byte order."""
    stored = array("h", WEIGHTS_FILE.read_bytes())
    if sys.byteorder == "big":
        stored.byteswap()
    return bytearray(stored)


@cache
def _tables(black: Goal, white: Goal, fouls: bool) -> Tables:
    reach = black.connect if black.exact or black.blockable else black.connect - 1
    sides: dict[str, int] = {}
    numbers = {
        codes: [
            sides.setdefault(_side("".join(cells[code] for code in codes), black), len(sides))
            for cells in _CELLS
        ]
        for codes in product(range(4), repeat=reach)
    }
    # `product` counts with its first item in the highest bits, which lie nearest before a point.
    before = [(own | other << 16) * len(sides) for own, other in numbers.values()]
    after = [own | other << 16 for own, other in (numbers[codes[::-1]] for codes in numbers)]
    views = _views(list(sides), black, fouls)
    views += _views(list(sides), white, False) if fouls else views
    prospects = _prospects(fouls) + _prospects(False)
    arrays = array("I", before), array("i", after), views, prospects
    return Tables(reach, *map(bytearray, arrays))


def _side(cells: str, goal: Goal) -> str:
    """Return the cells on one side of a point, with all past the first block made edge."""
    return up_to_block(cells, goal).ljust(goal.connect, EDGE)


def _shapes(sides: list[str], goal: Goal, fouls: bool) -> list[int]:
    """Return the shape of the line that each pair of sides makes."""
    lines = [before[::-1] + OWN + after for before in sides for after in sides]
    known: dict[str, int] = {}
    for line in sorted(lines, key=lambda line: line.count(EMPTY)):
        if line not in known:
            grown = [known[put(line, gap)] for gap in gaps(line)]
            known[line] = known[line[::-1]] = _four_or_more(line, goal, fouls) or _short_of(grown)
    return [known[line] for line in lines]


def _views(sides: list[str], goal: Goal, fouls: bool) -> "array[int]":
    """Return one colour's view for each pair of sides: its shape and its row of weights.

    A line has the row of its pattern if that tells all about it, and otherwise that of its shape.
    """
    views = array("i", [0]) * 2**16
    patterns = product([_pattern(side, goal) for side in sides], repeat=2)
    for index, shape in enumerate(_shapes(sides, goal, fouls)):
        before, after = next(patterns)
        has_pattern = before and after and shape not in (c.DEAD, c.FOUL)
        row = c.SHAPES + pair(before - 1, after - 1) if has_pattern else shape
        views[index] = row * c.ROW | shape
    return views


def _pattern(side: str, goal: Goal) -> int:
    """Return a number from 1 to 31 for a side's nearest four points, or 0 if they do not suffice.

    It has a bit for each point up to the first block, below a set bit that marks the length.
    """
    if goal.connect != 5 or goal.blockable or side[4] == OWN:
        return 0
    return int("1" + side[:4].rstrip(EDGE).replace(OWN, "1").replace(EMPTY, "0"), 2)


def pair(one: int, other: int) -> int:
    """Return a number for an unordered pair of numbers, different for each pair."""
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


def _four_or_more(line: str, goal: Goal, fouls: bool) -> int | None:
    """Return the line's shape if it is a four, a five or a foul, and otherwise None."""
    if line.count(OWN) < goal.connect - 1:
        return None
    if goal.is_met(line):
        return c.FIVE
    if fouls and len(run(line)) > goal.connect:
        return c.FOUL
    if not (ends := winning_gaps(line, goal)):
        return None
    replies = gaps(line) if goal.blockable else ends
    if any(not winning_gaps(put(line, reply, OTHER), goal) for reply in replies):
        return c.FOUR
    return c.FOUL if fouls and ends[1] - ends[0] != goal.connect else c.OPEN_FOUR


def _short_of(grown: list[int]) -> int:
    """Return the shape of a line, given the shapes that one more stone would make of it."""
    shapes = [_ONE_STONE_LESS[shape] for shape in grown if shape != c.FOUL]
    best = max(shapes, default=c.DEAD)
    if best == c.OPEN_THREE and shapes.count(best) > 1:
        return c.WIDE_THREE
    if best == c.OPEN_TWO and grown.count(c.WIDE_THREE) > 1:
        return c.WIDE_TWO
    return best


@cache
def _prospects(fouls: bool) -> "array[int]":
    """Return the table of prospects, indexed by a point's four packed shapes."""
    table = array("i", [0]) * 2**16
    for shapes in combinations_with_replacement(range(c.FOUL + fouls), 4):
        meaning = (pair(*shapes[-2:]) + fouls * c.KINDS // 2) << c.KIND_SHIFT
        if fouls and _looks_foul(shapes):
            # It wins nothing by itself, but it may yet be legal.
            threat = c.MAKES_FOUR if shapes[-1] >= c.FOUR else c.MAKES_DOUBLE_THREE
            meaning |= c.LOOKS_FOUL
        else:
            threat = c.MAKES_FIVE if c.FIVE in shapes else _threat_of(shapes)
        meaning |= threat << c.THREAT_SHIFT
        for first, second, third, fourth in permutations(shapes):
            packed = first | second << 4 | third << 8 | fourth << 12
            table[packed] = packed | meaning
    return table


def _looks_foul(shapes: tuple[int, ...]) -> bool:
    """Tell whether four shapes, in rising order, are a foul if their threes are all real."""
    threes = shapes.count(c.OPEN_THREE) + shapes.count(c.WIDE_THREE)
    return c.FIVE not in shapes and (c.FOUL in shapes or shapes[-2] >= c.FOUR or threes > 1)


def _threat_of(shapes: tuple[int, ...]) -> int:
    """Return the threat that four shapes, in rising order, make together."""
    second, best = shapes[-2:]
    if best == c.OPEN_FOUR or second == c.FOUR:
        return c.MAKES_OPEN_FOUR
    if best == c.FOUR:
        if second >= c.OPEN_THREE:
            return c.MAKES_FOUR_THREE
        return c.MAKES_FOUR_AND_MORE if second == c.THREE else c.MAKES_FOUR
    if best >= c.OPEN_THREE:
        return c.MAKES_DOUBLE_THREE if second >= c.OPEN_THREE else c.MAKES_THREE
    return c.MAKES_TWO if best >= c.TWO else c.NOTHING
