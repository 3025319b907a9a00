"""The network's inner loops in Python, for the interpreted search. `loops.h` has them in C."""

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
    messages: Array,
) -> None:
    """Work out a point's features anew, clipped from 0 to `most`, and update the totals.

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
    _send_messages(features, new_at, messages, point)


def take_back(
    points: list[int],
    replaced: list[int],
    first: int,
    end: int,
    features: Array,
    features_of: list[int],
    messages: Array,
) -> None:
    """Give the points in entries `first` to `end` the features that they had before."""
    for entry in reversed(range(first, end)):
        features_of[points[entry]] = replaced[entry]
        _send_messages(features, replaced[entry], messages, points[entry])


def add_context(
    weights: Array,
    views: Array,
    points: list[int],
    count: int,
    features: Array,
    features_of: list[int],
    messages: Array,
    contexts: Array,
    totals: Array,
) -> None:
    """Finish the points' context features with the messages on their lines, and total them."""
    for point in points[:count]:
        sums = features[features_of[point] : features_of[point] + c.CONTEXT].tolist()
        for way, step in enumerate(_STEPS):
            near = [
                point + far * step for far in range(-c.MESSAGE_RANGE, c.MESSAGE_RANGE + 1) if far
            ]
            received = _sums(messages, [other * c.CONTEXT for other in near], c.CONTEXT)
            first, view = c.GATES + way // 2 * c.LINES * c.CONTEXT, views[4 * point + way]
            black, white = ((view >> shift & 0xFFFF) // c.ROW * c.CONTEXT for shift in (0, 16))
            gates = _sums(weights, [first + black, first + c.MIRRORED + white], c.CONTEXT)
            sums = list(map(add, sums, (gated >> 16 for gated in map(mul, received, gates))))
        for index, added in enumerate(sums, point * c.CONTEXT):
            contexts[index] = _clipped(added, c.MOST_FEATURE)
    for index in range(c.CONTEXT):
        totals[index] = sum(contexts[point * c.CONTEXT + index] for point in points[:count])


def dense_layer(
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
    """Work out one layer of `values` from another: matrix, biases, and clipping at `least`."""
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
    policy: Array,
    scores: list[int],
) -> None:
    """Fill `scores` with the dot product of each point's features and the policy weights."""
    for number, point in enumerate(points[first:end]):
        at, context = features_of[point], point * c.CONTEXT
        own = [*contexts[context : context + c.CONTEXT], *features[at + c.CONTEXT : at + c.ROW]]
        scores[number] = sum(map(mul, own, policy))


def place_of_largest(numbers: list[int], first: int, end: int) -> int:
    """Return the index of the largest of `numbers[first:end]`, which must all differ."""
    return numbers.index(max(numbers[first:end]), first)


def swap_pairs(source: Array, first: int, target: Array, swaps: int) -> None:
    """Copy a row, with black's and white's features exchanged if `swaps` is 1."""
    for index in range(c.ROW):
        target[index] = source[first + (index ^ swaps)]


def _send_messages(features: Array, at: int, messages: Array, point: int) -> None:
    """Copy the features that a point sends to its neighbours into the grid of messages."""
    for index in range(c.CONTEXT):
        messages[point * c.CONTEXT + index] = features[at + c.CONTEXT + index] << c.MESSAGE_SHIFT


def _sums(numbers: Array, starts: list[int], width: int) -> Iterable[int]:
    """Add up the rows of `width` numbers that begin at `starts`."""
    return map(sum, zip(*(numbers[at : at + width] for at in starts), strict=True))


def _clipped(added: int, most: int) -> int:
    """Scale a sum of rows down to a feature, from 0 to `most`."""
    return max(0, min(added >> c.ROW_BITS - c.FEATURE_BITS, most))
