"""A small, efficiently updatable network (NNUE), which values a position and scores its moves."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native, vectors
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.pages import zeroed_pages

vectors.choose_loops()


class Network:
    """Evaluates the position on the board, in 16-bit integers.

    Each empty point near the stones adds up rows of weights, chosen by its lines, into features.
    Some of those are messages to the points in line with it, which make context features of them.
    The totals go through two layers to the value. The first layer also gives the policy weights,
    which say how much each feature counts in a move's score.

    It catches up with the board only when it is asked, so the search by fours never pays for it.
    """

    def __init__(self, board: SearchBoard, weights: bytearray) -> None:
        self.board = board
        grid = c.POINTS * c.CONTEXT
        features = (c.MOST_ENTRIES + 1) * c.ROW
        sizes = [c.MIRRORED + c.WEIGHTS, features, c.LAYERS, c.ROW, c.ROW, grid, grid]
        sizes.append(c.MOST_MOVES * c.ROW)
        self._memory = [zeroed_pages(2 * size) for size in sizes]
        # The rows and gates are here twice: for black's lines, and mirrored for white's.
        self.weights, given = native.shorts(self._memory[0]), native.shorts(weights)
        for index in range(c.MIRRORED):
            self.weights[index] = self.weights[c.MIRRORED + (index ^ 1)] = given[index]
        for index in range(c.MIRRORED, c.WEIGHTS):
            self.weights[c.MIRRORED + index] = given[index]
        # Features are never overwritten: each entry of the board's log has its own.
        self._features = native.shorts(self._memory[1])
        self._features_of = native.zeros(c.POINTS)  # 0 for a point that has none.
        self._points, self._replaced = native.zeros(c.MOST_ENTRIES), native.zeros(c.MOST_ENTRIES)
        self._layers = native.shorts(self._memory[2])
        self._totals, self._policy = native.shorts(self._memory[3]), native.shorts(self._memory[4])
        self._messages = native.shorts(self._memory[5])
        self._contexts = native.shorts(self._memory[6])
        # For each time that it followed the board: the entries before, and the totals.
        self._entries = native.zeros(c.MOST_MOVES)
        self._earlier_totals = native.shorts(self._memory[7])
        self._times = self._followed = 0
        self._key = -1  # Of the position that the first layer is for.
        self.near, self.near_count = native.zeros(c.MOST_MOVES), 0  # The points with features.
        self._scores = native.zeros(c.MOST_MOVES)

    def value(self, pressure: int) -> int:
        """Return the position's score for the side to move, which must not face a four."""
        self.first_layer(pressure)
        self._dense_layer(
            c.SECOND_MATRIX, c.SECOND_BIASES, c.FIRST_LAYER, c.HIDDEN, c.SECOND_LAYER, c.HIDDEN, 0
        )
        odds = 0
        for index in range(2 * c.HIDDEN):
            odds += (
                self.weights[c.MIRRORED + c.VALUE_ROW + index] * self._layers[c.FIRST_LAYER + index]
            )
        value = (odds >> c.MATRIX_BITS) * c.SCORE_UNIT >> c.LAYER_BITS
        return max(-c.MOST_VALUE, min(value, c.MOST_VALUE))

    def score_moves(self, pressure: int, points: list[int], first: int, end: int) -> None:
        """Work out the policy's score of `points[first:end]`, for `move_score` to read."""
        self.first_layer(pressure)
        biases, least = c.POLICY_BIASES + pressure * c.ROW, -c.MOST_IN_A_LAYER
        self._dense_layer(
            c.POLICY_MATRIX, biases, c.FIRST_LAYER, c.HIDDEN, c.POLICY_WEIGHTS, c.ROW, least
        )
        vectors.swap_pairs(self._layers, c.POLICY_WEIGHTS, self._policy, self.board.side)
        vectors.score_points(
            points, first, end, self._features, self._features_of,
            self._contexts, self._policy, self._scores,
        )  # fmt: skip

    def move_score(self, index: int, point: int) -> int:
        """Return the score of the point that was number `index` in the last `score_moves`.

        A point far from the stones has no features, and is put last.
        """
        return self._scores[index] >> c.MOVE_BITS if self._features_of[point] else c.FAR_MOVE_SCORE

    def situation(self, pressure: int) -> int:
        """Return the row of biases for this pressure and, under Renju, this side to move."""
        return pressure + (c.FORCED * (1 + self.board.side) if self.board.has_fouls else 0)

    def first_layer(self, pressure: int) -> None:
        """Catch up with the board, and work out the first layer unless it is already known."""
        if self._key == self.board.key:
            return
        self._key = self.board.key
        while self._followed > self.board.kept:
            self._go_back()
        if self._followed < self.board.logged:
            self._follow()
        self._list_near()
        vectors.add_context(
            self.weights, self.board.views, self.near, self.near_count, self._features,
            self._features_of, self._messages, self._contexts, self._totals,
        )  # fmt: skip
        vectors.swap_pairs(self._totals, 0, self._layers, self.board.side)
        biases = c.FIRST_BIASES + self.situation(pressure) * c.HIDDEN
        self._dense_layer(c.FIRST_MATRIX, biases, 0, c.ROW, c.FIRST_LAYER, c.HIDDEN, 0)

    def _dense_layer(
        self, matrix: int, biases: int, source: int, inputs: int, to: int, outputs: int, least: int
    ) -> None:
        """Work out one layer from another, with the matrix and biases at these offsets."""
        matrix, biases = c.MIRRORED + matrix, c.MIRRORED + biases
        vectors.dense_layer(
            self.weights, matrix, biases, self._layers, source, inputs, to, outputs, least
        )

    def _list_near(self) -> None:
        """List the points that have features, without a branch that could be mispredicted."""
        top, count = self.board.top, 0
        left, right = self.board.frames[top + c.LEFT], self.board.frames[top + c.RIGHT]
        for row in range(self.board.frames[top + c.BOTTOM], self.board.frames[top + c.UPPER]):
            for point in range(row * c.STRIDE + left, row * c.STRIDE + right):
                self.near[count] = point
                count += self._features_of[point] != 0
        self.near_count = count

    def _follow(self) -> None:
        """Work out new features for the points that the board has changed since the last call."""
        self._entries[self._times] = self._followed
        native.copy(self._totals, 0, self._earlier_totals, self._times * c.ROW, c.ROW)
        self._times += 1
        prospects = self.board.prospects
        for entry in range(self._followed, self.board.logged):
            point = self.board.log[4 * entry] >> 2
            black, white = prospects[point], prospects[c.POINTS + point]
            kinds = (black >> c.KIND_SHIFT & c.KIND_MASK | white & c.KIND_MASK << 16) * c.ROW
            most = c.MOST_FEATURE if (black | white) >> c.THREAT_SHIFT else 0
            old, new = self._features_of[point], (entry + 1) * c.ROW
            self._features_of[point] = new if most else 0
            self._points[entry], self._replaced[entry] = point, old
            vectors.add_rows(
                self.weights, self.board.views, point, kinds, most,
                self._features, old, new, self._totals, self._messages,
            )  # fmt: skip
        self._followed = self.board.kept = self.board.logged

    def _go_back(self) -> None:
        """Undo the last `_follow`."""
        self._times -= 1
        native.copy(self._earlier_totals, self._times * c.ROW, self._totals, 0, c.ROW)
        first = self._entries[self._times]
        vectors.take_back(
            self._points, self._replaced, first, self._followed,
            self._features, self._features_of, self._messages,
        )  # fmt: skip
        self._followed = first
