"""The network's three inner loops, as the interpreted search runs them. `vectors.h` is the same."""

from operator import mul

from gomoku_app.ai.search import constants as c


def add_rows(
    weights: "memoryview[int]",
    views: "memoryview[int]",
    point: int,
    kinds: int,
    most: int,
    features: "memoryview[int]",
    old_at: int,
    new_at: int,
    totals: "memoryview[int]",
) -> None:
    """Work out a point's features anew, from 0 to `most`, and keep the totals true."""
    rows = [
        [(view >> 16 * colour & c.ROW_MASK) for view in views[4 * point : 4 * point + 4]]
        + [c.KIND_ROWS + (kinds >> 16 * colour & c.ROW_MASK)]
        for colour in range(2)
    ]
    for colour in range(2):
        starts = rows[colour] + [row + c.CHANNELS for row in rows[colour ^ 1]]
        sums = map(sum, zip(*(weights[at : at + c.CHANNELS] for at in starts), strict=True))
        for index, added in enumerate(sums, colour * c.CHANNELS):
            features[new_at + index] = feature = min(added >> 3, most) if added > 0 else 0
            totals[index] += feature - features[old_at + index]


def mix(
    weights: "memoryview[int]",
    matrix: int,
    values: "memoryview[int]",
    source: int,
    target: int,
    least: int,
) -> None:
    """Multiply one layer of `values` by a square matrix, and add the result to another."""
    layer = values[source : source + c.CHANNELS].tolist()
    for to in range(c.CHANNELS):
        column = weights[matrix + to : matrix + c.MATRIX : c.CHANNELS]
        added = values[target + to] + (sum(map(mul, layer, column)) >> c.MATRIX_BITS)
        values[target + to] = max(least, min(added, c.MOST_IN_A_LAYER))


def dot(left: "memoryview[int]", left_at: int, right: "memoryview[int]", right_at: int) -> int:
    """The product of two rows."""
    return sum(map(mul, left[left_at : left_at + c.ROW], right[right_at : right_at + c.ROW]))
