"""The search's inner loops, as the interpreted search runs them. `loops.h` is the same."""

from collections.abc import Iterable
from operator import add, mul
from typing import TypeAlias

from gomoku_app.ai.search import constants as c

Array: TypeAlias = "memoryview[int]"
_STEPS = 1, c.STRIDE, c.STRIDE + 1, c.STRIDE - 1


def choose_loops() -> None:
    """Use the AVX2 loops from now on, if this processor can run them. Here there is no choice."""


def add_rows(
    weights: Array,
    views: Array,
    point: int,
    kinds: int,
    most: int,
    features: Array,
    old_at: int,
    new_at: int,
    totals: Array,
    signals: Array,
) -> None:
    """Work out a point's features anew, from 0 to `most`, and keep the totals true.

    Its context features are left as sums, for `add_context` to finish.
    """
    starts = [
        way // 2 * c.DIAGONAL_ROWS + colour * c.MIRRORED + (view >> 16 * colour & c.ROW_MASK)
        for way, view in enumerate([*views[4 * point : 4 * point + 4], kinds])
        for colour in range(2)
    ]
    for index, added in enumerate(_sums(weights, starts, c.ROW)):
        features[new_at + index] = added if index < c.CONTEXT else _clipped(added, most)
        if index >= c.CONTEXT:
            totals[index] += features[new_at + index] - features[old_at + index]
    _send_signals(features, new_at, signals, point)


def take_back(
    points: list[int],
    replaced: list[int],
    first: int,
    end: int,
    features: Array,
    features_of: list[int],
    signals: Array,
) -> None:
    """Give the points the features that they had before."""
    for entry in reversed(range(first, end)):
        features_of[points[entry]] = replaced[entry]
        _send_signals(features, replaced[entry], signals, points[entry])


def add_context(
    weights: Array,
    views: Array,
    points: list[int],
    count: int,
    features: Array,
    features_of: list[int],
    signals: Array,
    contexts: Array,
    totals: Array,
) -> None:
    """Finish the points' context features with the signals on their lines, and total them."""
    for point in points[:count]:
        sums = features[features_of[point] : features_of[point] + c.CONTEXT].tolist()
        for way, step in enumerate(_STEPS):
            near = [point + far * step for far in range(-c.EARSHOT, c.EARSHOT + 1) if far]
            heard = _sums(signals, [other * c.CONTEXT for other in near], c.CONTEXT)
            first, view = c.GATES + way // 2 * c.LINES * c.CONTEXT, views[4 * point + way]
            black, white = ((view >> shift & 0xFFFF) // c.ROW * c.CONTEXT for shift in (0, 16))
            gates = _sums(weights, [first + black, first + c.MIRRORED + white], c.CONTEXT)
            sums = list(map(add, sums, (gated >> 16 for gated in map(mul, heard, gates))))
        for index, added in enumerate(sums, point * c.CONTEXT):
            contexts[index] = _clipped(added, c.MOST_FEATURE)
    for index in range(c.CONTEXT):
        totals[index] = sum(contexts[point * c.CONTEXT + index] for point in points[:count])


def mix(
    weights: Array,
    matrix: int,
    biases: int,
    values: Array,
    source: int,
    inputs: int,
    target: int,
    outputs: int,
    least: int,
) -> None:
    """Work out one layer of `values` from another."""
    layer = values[source : source + inputs].tolist()
    for to in range(outputs):
        row = weights[matrix + to * inputs : matrix + (to + 1) * inputs]
        added = weights[biases + to] + (sum(map(mul, layer, row)) >> c.MATRIX_BITS)
        values[target + to] = max(least, min(added, c.MOST_IN_A_LAYER))


def score_points(
    points: list[int],
    first: int,
    end: int,
    features: Array,
    features_of: list[int],
    contexts: Array,
    wanted: Array,
    scores: list[int],
) -> None:
    """Each point's features times what is wanted of them."""
    for number, point in enumerate(points[first:end]):
        at, context = features_of[point], point * c.CONTEXT
        own = [*contexts[context : context + c.CONTEXT], *features[at + c.CONTEXT : at + c.ROW]]
        scores[number] = sum(map(mul, own, wanted))


def place_of_largest(numbers: list[int], first: int, end: int) -> int:
    """The numbers all differ."""
    return numbers.index(max(numbers[first:end]), first)


def swap_pairs(source: Array, first: int, target: Array, swaps: int) -> None:
    """Copy a row, with black's and white's features exchanged if `swaps` is 1."""
    for index in range(c.ROW):
        target[index] = source[first + (index ^ swaps)]


def _send_signals(features: Array, at: int, signals: Array, point: int) -> None:
    for index in range(c.CONTEXT):
        signals[point * c.CONTEXT + index] = features[at + c.CONTEXT + index] << c.SIGNAL_SHIFT


def _sums(numbers: Array, starts: list[int], width: int) -> Iterable[int]:
    return map(sum, zip(*(numbers[at : at + width] for at in starts), strict=True))


def _clipped(added: int, most: int) -> int:
    return max(0, min(added >> c.ROW_BITS - c.FEATURE_BITS, most))
