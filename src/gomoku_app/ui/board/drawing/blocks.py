"""Shapes drawn with block characters, at any size."""

from collections.abc import Callable
from functools import cache
from math import hypot
from typing import NamedTuple

Inside = Callable[[float, float], bool]

_FINE = 8  # A character is sampled at this many places across, and as many down.
_SAMPLES = [((x + 0.5) / _FINE, (y + 0.5) / _FINE) for y in range(_FINE) for x in range(_FINE)]


class Block(NamedTuple):
    glyph: str
    inverted: bool = False  # If so, the shape is the glyph's background.


BLANK = Block(" ")
_HALVES = (BLANK, Block("▄"), Block("▀"), Block(" ", inverted=True))
Art = tuple[tuple[Block, ...], ...]

# Stones by their height in lines. On two lines, any rounding with blocks looks like a cog.
_BLOCK_DISCS = {2: ("▄▄▄", "███")}
_WEDGE_DISCS = {
    2: ("🭈🬭🬽", "🭒█🭝"),
    3: ("🭊🬹🬹🬹🬿", "█████", "🭥🬎🬎🬎🭚"),
    4: (" 🭈🬭🬭🬭🬽 ", "🭄█████🭏", "███████", "🭥🭓███🭞🭚"),
    5: (" 🭈🭆🬹🬹🬹🭑🬽 ", "🭄███████🭏", "█████████", "🭕███████🭠", " 🭣🭧🬎🬎🬎🭜🭘 "),
}


def _mask(inside: Inside) -> int:
    """Return which sample points of a character are inside a shape, as the bits of a number."""
    return sum(inside(x, y) << bit for bit, (x, y) in enumerate(_SAMPLES))


@cache
def _blocks() -> dict[Block, int]:
    """Return the mask of each block character that every font has, plain and inverted."""

    def lower(height: float) -> int:
        return _mask(lambda _, y: y > 1 - height)

    full, bottom, left = lower(1), lower(0.5), _mask(lambda x, _: x < 0.5)
    masks = {" ": 0, "▄": bottom, "▌": left, "▖": bottom & left, "▗": bottom & ~left}
    masks |= {"▘": left & ~bottom, "▝": full & ~left & ~bottom}
    masks |= {glyph: lower(count / 8) for count, glyph in enumerate("▁▂▃▄▅▆▇", 1)}
    inverted = {Block(glyph, True): full & ~mask for glyph, mask in masks.items()}
    return {Block(glyph): mask for glyph, mask in masks.items()} | inverted


@cache
def disc(width: int, height: int, wedges: bool) -> Art:
    """Return a stone of this many characters. With `wedges`, its corners are cut diagonally."""
    if drawn := (_WEDGE_DISCS if wedges else _BLOCK_DISCS).get(height):
        solid = Block(" ", inverted=True)  # A font's own full block may leave seams.
        return tuple(tuple(solid if c == "█" else Block(c) for c in line) for line in drawn)
    blocks = _blocks()
    # An even height has its line below the middle. The stone sinks as near to it as it can.
    radius, middle = (height - 0.4, height) if height % 2 else (height - 0.5, height + 0.5)

    def nearest(column: int, row: int) -> Block:
        """Return the block that covers most nearly what the circle covers of this character."""
        left, top = column - width / 2, 2 * row - middle
        wanted = _mask(lambda x, y: hypot(left + x, top + 2 * y) < radius)
        return min(blocks, key=lambda block: (blocks[block] ^ wanted).bit_count())

    return tuple(tuple(nearest(column, row) for column in range(width)) for row in range(height))


@cache
def nought(width: int, height: int) -> Art:
    """Return the O of tic-tac-toe, this many characters large."""
    radius = _radius_of_mark(height)
    stroke = 0.35 * radius
    return _in_half_blocks(width, height, lambda x, y: radius - stroke < hypot(x, y) < radius)


@cache
def cross(width: int, height: int) -> Art:
    """Return the X of tic-tac-toe, this many characters large."""
    radius = _radius_of_mark(height)
    wide, tall = (0, 1) if height < 5 else (1 + height // 8,) * 2
    return _in_half_blocks(width, height, lambda x, y: -wide < y - x < tall and max(x, y) < radius)


def _radius_of_mark(height: int) -> float:
    return max(3, height - 0.5)


def _in_half_blocks(width: int, height: int, inside: Inside) -> Art:
    """Draw a symmetrical shape in half blocks. `inside` is given distances from the centre."""

    def block(column: int, row: int) -> Block:
        x, y = abs(column + 0.5 - width / 2), 2 * row - height
        return _HALVES[2 * inside(x, abs(y + 0.5)) + inside(x, abs(y + 1.5))]

    return tuple(tuple(block(column, row) for column in range(width)) for row in range(height))
