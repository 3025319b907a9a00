"""A board that keeps, for both colours, what a stone would make on each empty point."""

from random import Random

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.tables import tables_for
from gomoku_app.game import Colour, Rules


class Board:
    """A slot is `colour * POINTS + point`. A point that is not empty has no prospects."""

    def __init__(self, rules: Rules, weights: bytearray) -> None:
        tables = tables_for(rules)
        self._memory = tables, weights
        self.weights = native.ints(weights)
        self._before, self._after = native.ints(tables.before), native.ints(tables.after)
        self._shapes, self._meanings = native.ints(tables.shapes), native.ints(tables.prospects)
        self.reach, self.width, self.height = tables.reach, rules.width, rules.height
        self.has_fouls = rules.has_fouls(Colour.BLACK)
        self.blockable = rules.goal(Colour.BLACK).blockable
        self.steps = [1, c.STRIDE, c.STRIDE + 1, c.STRIDE - 1]
        random = Random(0)
        self._keys = [random.getrandbits(62) for _ in range(2 * c.POINTS)]
        self.side, self.key, self.empties = c.BLACK, 0, rules.width * rules.height
        self.cells = [c.EDGE for _ in range(c.POINTS)]
        self.prospects = native.zeros(2 * c.POINTS)
        self._lines = native.zeros(256)  # Two bits a point.
        self._seen_at = native.zeros(2 * c.THREATS)
        # Each move has a frame of totals, and logs the prospects that it replaces.
        self.frames, self.top = native.zeros(c.FRAME * c.MOST_FRAMES), c.FRAME
        self._log, self._logged = native.zeros(c.LOG_A_MOVE * c.MOST_MOVES), 0
        self._lay_out()

    def _lay_out(self) -> None:
        for row in range(self.height):
            for column in range(self.width):
                point = (row + c.MARGIN) * c.STRIDE + column + c.MARGIN
                self.cells[point] = c.EMPTY
                self._mark(point, 1)
        for point in range(c.POINTS):
            if self.cells[point] == c.EMPTY:
                for colour in range(2):
                    shapes = 0
                    for way in range(4):
                        shapes |= self._shape_with(colour, point, way, 0) << 4 * way
                    self._set(colour, point, self._meanings[colour << 16 | shapes])
                self._logged = 0
        self.frames[self.top + c.LEFT] = self.frames[self.top + c.BOTTOM] = c.POINTS

    def play(self, point: int) -> None:
        """Put a stone of the side to move on an empty point, or pass with NO_POINT."""
        below = self.top
        self.top += c.FRAME
        for index in range(c.FRAME):
            self.frames[below + c.FRAME + index] = self.frames[below + index]
        self.frames[self.top + c.MOVE] = point
        self.frames[self.top + c.LOGGED] = self._logged
        if point != c.NO_POINT:
            self.cells[point] = self.side
            self.empties -= 1
            self.key ^= self._keys[self.side * c.POINTS + point]
            self._mark(point, 2 - self.side)
            self._widen(point)
            self._set(c.BLACK, point, 0)
            self._set(c.WHITE, point, 0)
            for way in range(4):
                self._refresh_line(point, way)
        self.side ^= 1
        self.key ^= self._keys[c.NO_POINT]

    def undo(self) -> None:
        self.side ^= 1
        self.key ^= self._keys[c.NO_POINT]
        point = self.frames[self.top + c.MOVE]
        if point != c.NO_POINT:
            self.cells[point] = c.EMPTY
            self.empties += 1
            self.key ^= self._keys[self.side * c.POINTS + point]
            self._mark(point, self.side - 2)
            entry, first = self._logged, self.frames[self.top + c.LOGGED]
            while entry > first:
                entry -= 2
                self.prospects[self._log[entry]] = self._log[entry + 1]
            self._logged = first
        self.top -= c.FRAME

    def clear(self) -> None:
        while self.top > c.FRAME:
            self.undo()

    def is_empty(self, point: int) -> bool:
        return self.cells[point] == c.EMPTY

    def prospect(self, colour: int, point: int) -> int:
        return self.prospects[colour * c.POINTS + point]

    def threat(self, colour: int, point: int) -> int:
        return self.prospects[colour * c.POINTS + point] >> c.THREAT_SHIFT

    def count(self, colour: int, threat: int) -> int:
        """How many points would make this threat."""
        return self.frames[self.top + colour * c.THREATS + threat]

    def has_fours(self, colour: int) -> bool:
        """Whether it has a point that makes a four or better."""
        counts = self.top + colour * c.THREATS
        points = 0
        for threat in range(c.MAKES_FOUR, c.THREATS):
            points += self.frames[counts + threat]
        return points > 0

    def find(self, colour: int, threat: int) -> int:
        """A point that makes this threat, or NO_POINT."""
        point = self._seen_at[colour * c.THREATS + threat]
        if self.threat(colour, point) == threat:
            return point
        for point in range(c.POINTS):
            if self.threat(colour, point) == threat:
                return point
        return c.NO_POINT

    def threat_after(self, colour: int, point: int, way: int, distance: int) -> int:
        """What `point` would still make with an opposing stone `distance` points along a line."""
        stone = 1 + colour
        shape = self._shape_with(colour, point, way, stone << 2 * (self.reach + distance))
        others = self.prospect(colour, point) & c.SHAPES_MASK & ~(15 << 4 * way)
        return self._meanings[colour << 16 | others | shape << 4 * way] >> c.THREAT_SHIFT

    def _refresh_line(self, stone: int, way: int) -> None:
        """Look up again the shapes on one line, of the empty points that a new stone can affect."""
        reach, step, shift = self.reach, self.steps[way], 4 * way
        line, place = self._lines[self._line_of(stone, way)], self._place_of(stone, way) - reach
        for distance in range(-reach, reach + 1):
            point = stone + distance * step
            if self.cells[point] == c.EMPTY:
                both = self._look_up(line >> 2 * (place + distance))
                self._reshape(c.BLACK, point, shift, self._shapes[both & 0xFFFF])
                self._reshape(c.WHITE, point, shift, self._shapes[1 << 16 | both >> 16 & 0xFFFF])

    def _reshape(self, colour: int, point: int, shift: int, shape: int) -> None:
        old = self.prospects[colour * c.POINTS + point] & c.SHAPES_MASK
        new = old & ~(15 << shift) | shape << shift
        if new != old:
            self._set(colour, point, self._meanings[colour << 16 | new])

    def _set(self, colour: int, point: int, new: int) -> None:
        """Replace a prospect, and keep the totals true."""
        slot, top, entry = colour * c.POINTS + point, self.top, self._logged
        old = self.prospects[slot]
        self.prospects[slot] = new
        self._log[entry], self._log[entry + 1] = slot, old
        self._logged = entry + 2
        self.frames[top + colour * c.THREATS + (old >> c.THREAT_SHIFT)] -= 1
        self.frames[top + colour * c.THREATS + (new >> c.THREAT_SHIFT)] += 1
        self._seen_at[colour * c.THREATS + (new >> c.THREAT_SHIFT)] = point
        was = (old >> c.KIND_SHIFT & c.KIND_MASK) * c.ROW
        now = (new >> c.KIND_SHIFT & c.KIND_MASK) * c.ROW
        self.frames[top + c.VALUE + colour] += self.weights[now] - self.weights[was]
        self.frames[top + c.VALUE + (colour ^ 1)] += self.weights[now + 1] - self.weights[was + 1]

    def _shape_with(self, colour: int, point: int, way: int, extra: int) -> int:
        line = self._lines[self._line_of(point, way)]
        both = self._look_up((line >> 2 * (self._place_of(point, way) - self.reach)) + extra)
        return self._shapes[colour << 16 | both >> 16 * colour & 0xFFFF]

    def _look_up(self, line: int) -> int:
        """Both colours' indexes into the shapes, for the point `reach` from the line's low end."""
        bits = 2 * self.reach
        mask = (1 << bits) - 1
        return self._before[line & mask] + self._after[line >> bits + 2 & mask]

    def _mark(self, point: int, change: int) -> None:
        for way in range(4):
            self._lines[self._line_of(point, way)] += change << 2 * self._place_of(point, way)

    def _line_of(self, point: int, way: int) -> int:
        column, row = point % c.STRIDE, point // c.STRIDE
        if way < 2:
            return 64 + column if way else row
        return 160 + column - row if way == 2 else 192 + column + row

    def _place_of(self, point: int, way: int) -> int:
        return point // c.STRIDE if way else point % c.STRIDE

    def _widen(self, point: int) -> None:
        """Keep the box round the stones that holds every point with a shape worth playing."""
        column, row, top, reach = point % c.STRIDE, point // c.STRIDE, self.top, self.reach
        self.frames[top + c.LEFT] = min(self.frames[top + c.LEFT], max(column - reach, c.MARGIN))
        self.frames[top + c.BOTTOM] = min(self.frames[top + c.BOTTOM], max(row - reach, c.MARGIN))
        right = min(column + reach + 1, c.MARGIN + self.width)
        self.frames[top + c.RIGHT] = max(self.frames[top + c.RIGHT], right)
        upper = min(row + reach + 1, c.MARGIN + self.height)
        self.frames[top + c.UPPER] = max(self.frames[top + c.UPPER], upper)
