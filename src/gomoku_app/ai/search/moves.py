"""Move generation and move ordering."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native, vectors
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.network import Network


class Moves:
    """Lists the moves of each ply, ordered by the network's policy and the history heuristic.

    Fouls are listed too: they are costly to recognise, and most moves are never tried.
    """

    def __init__(self, board: SearchBoard, network: Network) -> None:
        self.board, self.network = board, network
        self._listed = native.zeros(c.MOST_MOVES * (c.MOST_PLIES + 1))  # A score above each point.
        self._next = native.zeros(c.MOST_PLIES + 1)
        self._end = native.zeros(c.MOST_PLIES + 1)
        self._history = native.zeros(2 * c.POINTS)
        self._nearness = native.zeros(4 * c.POINTS)  # By offset from each of the last two moves.
        for offset in range(2 * c.POINTS):
            row, column = divmod(offset + c.STRIDE // 2, c.STRIDE)
            rows, columns = abs(row - c.POINTS // c.STRIDE), abs(column - c.STRIDE // 2)
            index = min(rows, c.FAR) * (c.FAR + 1) + min(columns, c.FAR)
            index += c.MIRRORED + c.NEARNESS_SCORES
            self._nearness[offset] = self.network.weights[index]
            self._nearness[offset + 2 * c.POINTS] = self.network.weights[index + c.NEARNESSES]
        self._ply = 0
        self.score = 0  # Of the move that `pick` gave last.

    def list_replies(self, ply: int, pressure: int, weakest: int) -> None:
        """List the moves for this ply: a five, or else the answers to the opponent's threat.

        Without a threat, list every empty point if `weakest` is NOTHING, and otherwise those that
        make or spoil a two.
        """
        self._begin(ply)
        us = self.board.side
        if self.board.count(us, c.MAKES_FIVE):
            self._add(self.board.find(us, c.MAKES_FIVE))
        elif pressure == c.FORCED:
            self._add_stops(c.MAKES_FIVE)
        elif pressure == c.THREATENED:
            self._add_stops(c.MAKES_OPEN_FOUR)
            if self.board.has_fours(us):
                self._add_making(pressure, c.MAKES_FOUR)
        elif weakest == c.NOTHING:
            for point in range(c.POINTS):
                if self.board.cells[point] == c.EMPTY:
                    self._add(point)
        else:
            self._add_near(pressure)
        self._score(pressure)

    def list_attacks(self, ply: int, pressure: int, weakest: int) -> None:
        """List the moves that make `weakest` or better, unless a five or a block is forced."""
        if pressure == c.FORCED or self.board.count(self.board.side, c.MAKES_FIVE):
            self.list_replies(ply, pressure, weakest)
        else:
            self._begin(ply)
            self._add_making(pressure, weakest)
            self._score(pressure)

    def left(self, ply: int) -> int:
        """Return how many of this ply's moves have not been picked."""
        return self._end[ply] - self._next[ply]

    def pick(self, ply: int) -> int:
        """Take the best move that is left in this ply's list, or NO_POINT if there is none.

        The list is not sorted first, as few lists are needed to their end.
        """
        first, end = self._next[ply], self._end[ply]
        if first == end:
            return c.NO_POINT
        index = vectors.place_of_largest(self._listed, first, end)
        best = self._listed[index]
        self._listed[index] = self._listed[first]
        self._next[ply] = first + 1
        self.score = best >> c.POINT_BITS
        return best & (1 << c.POINT_BITS) - 1

    def reward(self, point: int, plies: int) -> None:
        """Raise the history score of a move that refuted the one before it."""
        self._learn(point, min(plies * plies + 8, 200))

    def penalise(self, point: int, plies: int) -> None:
        """Lower the history score of a move that failed to raise alpha."""
        self._learn(point, -min(plies * plies + 8, 200))

    def forget(self) -> None:
        """Clear the history scores."""
        for index in range(2 * c.POINTS):
            self._history[index] = 0

    def _learn(self, point: int, change: int) -> None:
        """Change a move's history score, by less the nearer it is to its limit of 1024."""
        slot = self.board.side * c.POINTS + point
        self._history[slot] += change - (self._history[slot] * max(change, -change) >> 10)

    def _begin(self, ply: int) -> None:
        """Start an empty list for this ply."""
        self._ply = ply
        self._next[ply] = self._end[ply] = ply * c.MOST_MOVES

    def _add_near(self, pressure: int) -> None:
        """List every point on which either colour makes a two or better."""
        self.network.first_layer(pressure)
        first, count = self._end[self._ply], self.network.near_count
        for index in range(count):
            self._listed[first + index] = self.network.near[index]
        self._end[self._ply] = first + count

    def _add_making(self, pressure: int, weakest: int) -> None:
        """List the points on which the side to move makes `weakest` or better."""
        self.network.first_layer(pressure)
        for index in range(self.network.near_count):
            if self.board.threat(self.board.side, self.network.near[index]) >= weakest:
                self._add(self.network.near[index])

    def _add_stops(self, threat: int) -> None:
        """List the points that take this threat away from the opponent. They lie on its lines."""
        them = self.board.side ^ 1
        target = self.board.find(them, threat)
        if threat == c.MAKES_FIVE and not self.board.blockable:
            self._add(target)
            return
        self._try_stop(target, threat)
        for way in range(4):
            if self.board.prospects[them * c.POINTS + target] >> 4 * way & 15 >= c.FOUR:
                for distance in range(-self.board.reach, self.board.reach + 1):
                    point = target + distance * self.board.steps[way]
                    if (
                        distance
                        and self.board.cells[point] == c.EMPTY
                        and self.board.threat_after(them, target, way, distance) < threat
                    ):
                        self._try_stop(point, threat)

    def _try_stop(self, point: int, threat: int) -> None:
        """List a point if it stops every such threat. Our own fours are listed separately."""
        us, them = self.board.side, self.board.side ^ 1
        if threat == c.MAKES_OPEN_FOUR and self.board.threat(us, point) >= c.MAKES_FOUR:
            return
        standing = self.board.count(them, threat)
        if self.board.threat(them, point) == threat:
            standing -= 1
        for way in range(4):
            for distance in range(-self.board.reach, self.board.reach + 1):
                other = point - distance * self.board.steps[way]
                if (
                    self.board.prospects[them * c.POINTS + other] >> c.THREAT_SHIFT == threat
                    and distance
                    and self.board.threat_after(them, other, way, distance) < threat
                ):
                    standing -= 1
        if not standing:
            self._add(point)

    def _add(self, point: int) -> None:
        self._listed[self._end[self._ply]] = point
        self._end[self._ply] += 1

    def _score(self, pressure: int) -> None:
        """Score each listed move, and pack the score into the bits above its point."""
        first, end = self._next[self._ply], self._end[self._ply]
        if pressure == c.FORCED or end - first < 2:
            return  # Blocks are all but alike, and there is seldom a choice.
        self.network.score_moves(pressure, self._listed, first, end)
        ours = self.board.side * c.POINTS
        last = c.POINTS - self.board.frames[self.board.top + c.MOVE]
        before_last = 3 * c.POINTS - self.board.frames[self.board.top - c.FRAME + c.MOVE]
        for index in range(end - first):
            point = self._listed[first + index]
            score = (
                self.network.move_score(index, point)
                + self._nearness[point + last]
                + self._nearness[point + before_last]
                + (self._history[ours + point] >> c.HISTORY_SHIFT)
            )
            self._listed[first + index] = score * (1 << c.POINT_BITS) + point
