"""The moves worth trying in a position, the likeliest first."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.network import Network


class Moves:
    """One list for each ply. Fouls are listed too: they are costly to tell, and most go untried."""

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
            index = c.NEARNESS_SCORES + min(rows, c.FAR) * (c.FAR + 1) + min(columns, c.FAR)
            self._nearness[offset] = self.network.weights[index]
            self._nearness[offset + 2 * c.POINTS] = self.network.weights[index + c.NEARNESSES]
        self._ply = self._last = self._before_last = 0
        self.score = 0  # Of the move that `pick` gave last.

    def list_replies(self, ply: int, pressure: int, weakest: int) -> None:
        """All that answers a threat; without one, what makes or spoils `weakest` or better."""
        self._begin(ply, pressure)
        us = self.board.side
        if self.board.count(us, c.MAKES_FIVE):
            self._add(self.board.find(us, c.MAKES_FIVE))
        elif pressure == c.FORCED:
            self._add_stops(c.MAKES_FIVE)
        elif pressure == c.THREATENED:
            self._add_stops(c.MAKES_OPEN_FOUR)
            if self.board.has_fours(us):
                self._add_box(c.MAKES_FOUR, c.THREATS)
        elif weakest == c.NOTHING:
            for point in range(c.POINTS):
                if self.board.cells[point] == c.EMPTY:
                    self._add(point)
        else:
            self._add_box(weakest, weakest)

    def list_attacks(self, ply: int, pressure: int, weakest: int) -> None:
        """What makes `weakest` or better, or is forced."""
        if pressure == c.FORCED or self.board.count(self.board.side, c.MAKES_FIVE):
            self.list_replies(ply, pressure, weakest)
        else:
            self._begin(ply, pressure)
            self._add_box(weakest, c.THREATS)

    def left(self, ply: int) -> int:
        return self._end[ply] - self._next[ply]

    def pick(self, ply: int) -> int:
        """The best of the moves that are left, or NO_POINT. Few lists are needed to their end."""
        first, end = self._next[ply], self._end[ply]
        if first == end:
            return c.NO_POINT
        best = self._listed[first]
        for index in range(first + 1, end):
            best = max(best, self._listed[index])
        index = first
        while self._listed[index] != best:
            index += 1
        self._listed[index] = self._listed[first]
        self._next[ply] = first + 1
        self.score = best >> c.POINT_BITS
        return best & (1 << c.POINT_BITS) - 1

    def reward(self, point: int, plies: int) -> None:
        """Remember a move that refuted the one before it."""
        self._learn(point, min(plies * plies + 8, 200))

    def penalise(self, point: int, plies: int) -> None:
        self._learn(point, -min(plies * plies + 8, 200))

    def forget(self) -> None:
        self._history = native.zeros(2 * c.POINTS)

    def _learn(self, point: int, change: int) -> None:
        """The further a move's history is from zero, the less it moves on: it stays within 1024."""
        slot = self.board.side * c.POINTS + point
        self._history[slot] += change - (self._history[slot] * max(change, -change) >> 10)

    def _begin(self, ply: int, pressure: int) -> None:
        self._ply = ply
        self._next[ply] = self._end[ply] = ply * c.MOST_MOVES
        if pressure != c.FORCED:  # Blocks are all but alike, and there is seldom a choice.
            self.network.weigh_features(pressure)
        self._last = self.board.frames[self.board.top + c.MOVE]
        self._before_last = self.board.frames[self.board.top - c.FRAME + c.MOVE]

    def _add_box(self, making: int, spoiling: int) -> None:
        """The points near the stones that make one threat or better, or spoil the other."""
        top, ours = self.board.top, self.board.side * c.POINTS
        theirs = c.POINTS - ours
        left, right = self.board.frames[top + c.LEFT], self.board.frames[top + c.RIGHT]
        for row in range(self.board.frames[top + c.BOTTOM], self.board.frames[top + c.UPPER]):
            for point in range(row * c.STRIDE + left, row * c.STRIDE + right):
                makes = self.board.prospects[ours + point] >> c.THREAT_SHIFT
                spoils = self.board.prospects[theirs + point] >> c.THREAT_SHIFT
                if makes >= making or spoils >= spoiling:
                    self._add(point)

    def _add_stops(self, threat: int) -> None:
        """The points that take a threat from the opponent. They lie on its lines."""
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
        """List a point if it stops every such threat. Against an open four, fours come apart."""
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
        ours, ply = self.board.side * c.POINTS, self._ply
        score = (
            self.network.move_score(point)
            + self._nearness[point - self._last + c.POINTS]
            + self._nearness[point - self._before_last + 3 * c.POINTS]
            + (self._history[ours + point] >> 4)
        )
        self._listed[self._end[ply]] = score * (1 << c.POINT_BITS) + point
        self._end[ply] += 1
