"""A small network over line shapes, which values a position and scores its moves."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native, vectors
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.pages import zeroed_pages


class Network:
    """It follows the board only when asked, so the search by fours never pays for it.

    Each empty point near the stones adds up rows of weights, chosen by its lines, into features.
    Their totals go through two layers to the value. The first layer also says which features make
    a good move just now.
    """

    def __init__(self, board: SearchBoard, weights: bytearray) -> None:
        self.board = board
        sizes = c.WEIGHTS, (c.MOST_ENTRIES + 1) * c.ROW, c.LAYERS
        self._memory = [zeroed_pages(2 * size) for size in sizes]
        self.weights = native.shorts(self._memory[0])
        given = native.shorts(weights)
        for index in range(c.WEIGHTS):
            self.weights[index] = given[index]
        # Features are never overwritten: each entry of the board's log has its own.
        self._features = native.shorts(self._memory[1])
        self._features_of = native.zeros(c.POINTS)
        self._points, self._replaced = native.zeros(c.MOST_ENTRIES), native.zeros(c.MOST_ENTRIES)
        self._layers = native.shorts(self._memory[2])
        # For each time that it followed the board: the entries before, and the totals.
        self._entries = native.zeros(c.MOST_MOVES)
        self._totals = native.zeros(c.MOST_MOVES * c.ROW)
        self._times = self._followed = 0
        self._key = -1  # Of the position that the first layer is for.

    def value(self, pressure: int) -> int:
        """For the side to move, which faces no four."""
        self._first_layer(pressure)
        self._begin_layer(c.SECOND, c.SECOND_BIASES)
        vectors.mix(self.weights, c.SECOND_MATRIX, self._layers, c.FIRST, c.SECOND, 0)
        odds = vectors.dot(self.weights, c.VALUE_ROW, self._layers, c.FIRST) >> c.MATRIX_BITS
        return max(-c.MOST_VALUE, min(odds * c.SCORE_UNIT >> c.LAYER_BITS, c.MOST_VALUE))

    def weigh_features(self, pressure: int) -> None:
        """Get ready for `move_score`."""
        self._first_layer(pressure)
        for whose in range(2):
            layer = c.WANTED + (self.board.side ^ whose) * c.CHANNELS
            self._begin_layer(layer, c.WANTED_BIASES + pressure * c.ROW + whose * c.CHANNELS)
            matrix = c.WANTED_MATRICES + whose * c.MATRIX
            vectors.mix(self.weights, matrix, self._layers, c.FIRST, layer, -c.MOST_IN_A_LAYER)

    def move_score(self, point: int) -> int:
        odds = vectors.dot(self._features, self._features_of[point], self._layers, c.WANTED)
        return odds >> c.MOVE_BITS

    def situation(self, pressure: int) -> int:
        return pressure + (c.FORCED * (1 + self.board.side) if self.board.has_fouls else 0)

    def _first_layer(self, pressure: int) -> None:
        if self._key == self.board.key:
            return
        self._key = self.board.key
        while self._followed > self.board.kept:
            self._go_back()
        if self._followed < self.board.logged:
            self._follow()
        ours, theirs = self.board.side * c.CHANNELS, (self.board.side ^ 1) * c.CHANNELS
        self._begin_layer(c.FIRST, c.FIRST_BIASES + self.situation(pressure) * c.CHANNELS)
        vectors.mix(self.weights, c.FIRST_MATRICES, self._layers, ours, c.FIRST, -c.MOST_IN_A_LAYER)
        vectors.mix(self.weights, c.FIRST_MATRICES + c.MATRIX, self._layers, theirs, c.FIRST, 0)

    def _begin_layer(self, layer: int, biases: int) -> None:
        for channel in range(c.CHANNELS):
            self._layers[layer + channel] = self.weights[biases + channel]

    def _follow(self) -> None:
        """Renew the points that the board has logged since the last time."""
        self._entries[self._times] = self._followed
        for index in range(c.ROW):
            self._totals[self._times * c.ROW + index] = self._layers[index]
        self._times += 1
        prospects = self.board.prospects
        for entry in range(self._followed, self.board.logged):
            point = self.board.log[4 * entry] >> 2
            black, white = prospects[point], prospects[c.POINTS + point]
            kinds = (black >> c.KIND_SHIFT & c.KIND_MASK | white & c.KIND_MASK << 16) * c.ROW
            most = c.MOST_FEATURE if (black | white) >> c.THREAT_SHIFT else 0
            old, new = self._features_of[point], (entry + 1) * c.ROW
            self._features_of[point], self._points[entry], self._replaced[entry] = new, point, old
            vectors.add_rows(
                self.weights, self.board.views, point, kinds, most,
                self._features, old, new, self._layers,
            )  # fmt: skip
        self._followed = self.board.kept = self.board.logged

    def _go_back(self) -> None:
        """To where it was before it last followed the board."""
        self._times -= 1
        for index in range(c.ROW):
            self._layers[index] = self._totals[self._times * c.ROW + index]
        while self._followed > self._entries[self._times]:
            self._followed -= 1
            self._features_of[self._points[self._followed]] = self._replaced[self._followed]
