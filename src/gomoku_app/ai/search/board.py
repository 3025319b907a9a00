"""A board that keeps, for both colours, what a stone would make on each empty point."""

from random import Random

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.pages import zeroed_pages
from gomoku_app.ai.search.tables import tables_for
from gomoku_app.game import Colour, Rules


def _unit(threat: int, looks_foul: int) -> int:
    """Return what a point with this threat adds to its colour's packed counts."""
    rank = threat - c.MAKES_THREE
    return looks_foul + (2 ** (c.COUNT_BITS * rank) if rank > 0 else 0)


class SearchBoard:
    """The search's board, which updates its shapes and threats as moves are played and undone.

    `prospects` is indexed by `colour * POINTS + point`, and `views` by `4 * point + way`;
    constants.py says what they hold. An occupied point has no prospects, and keeps the views that
    it had last.
    """

    def __init__(self, rules: Rules) -> None:
        self._tables = tables = tables_for(rules)
        self._before, self._after = native.ints(tables.before), native.ints(tables.after)
        self._halves, self._meanings = native.ints(tables.views), native.ints(tables.prospects)
        self.reach, self.width, self.height = tables.reach, rules.width, rules.height
        self.has_fouls = rules.has_fouls(Colour.BLACK)
        self.blockable = rules.goal(Colour.BLACK).blockable
        self.steps = [1, c.STRIDE, c.STRIDE + 1, c.STRIDE - 1]
        random = Random(0)
        self._keys = [random.getrandbits(62) for _ in range(2 * c.POINTS)]
        self.side, self.key, self.empties = c.BLACK, 0, rules.width * rules.height
        self.cells = [c.EDGE for _ in range(c.POINTS)]
        self.prospect_bytes, self.view_bytes = bytearray(8 * c.POINTS), bytearray(16 * c.POINTS)
        self.prospects, self.views = native.ints(self.prospect_bytes), native.ints(self.view_bytes)
        self._lines = native.zeros(256)  # Two bits a point.
        self._span = 4 ** (4 * tables.reach + 1) - 1  # The bits that one stone's views depend on.
        self._units = [_unit(threat, foul) for threat in range(c.THREATS) for foul in range(2)]
        self._seen_at = native.zeros(2 * c.THREATS)
        # Each move has a frame of totals. It logs each view that it replaces: the view's place,
        # the view, and the point's two prospects.
        self.frames, self.top = native.zeros(c.FRAME * c.MOST_FRAMES), c.FRAME
        self._log_bytes = zeroed_pages(16 * c.MOST_ENTRIES)
        self.log, self.logged = native.ints(self._log_bytes), 0
        self.kept = 0  # The entries that no undo has taken since the network set this.
        self._lay_out()

    def _lay_out(self) -> None:
        """Mark the board's points as empty, and work out their first views."""
        for row in range(self.height):
            for column in range(self.width):
                point = (row + c.MARGIN) * c.STRIDE + column + c.MARGIN
                self.cells[point] = c.EMPTY
                self._mark(point, 1)
        for point in range(c.POINTS):
            if self.cells[point] == c.EMPTY:
                for way in range(4):
                    self.log[4 * self.logged] = 4 * point + way
                    self.log[4 * self.logged + 1] = self._view_with(point, way, 0)
                    self.logged += 1
        self._apply(0)
        self.frames[self.top + c.LEFT] = self.frames[self.top + c.BOTTOM] = c.POINTS
        for point in range(c.POINTS):
            if self.threat(c.BLACK, point):  # In three in a row, a first stone is worth playing.
                self._widen(point)

    def play(self, point: int) -> None:
        """Put a stone of the side to move on an empty point, or pass with NO_POINT."""
        below, first = self.top, self.logged
        self.top += c.FRAME
        for index in range(c.FRAME):
            self.frames[below + c.FRAME + index] = self.frames[below + index]
        self.frames[self.top + c.MOVE] = point
        self.frames[self.top + c.LOGGED] = first
        if point != c.NO_POINT:
            self.cells[point] = self.side
            self.empties -= 1
            self.key ^= self._keys[self.side * c.POINTS + point]
            self._mark(point, 2 - self.side)
            self._widen(point)
            self.log[4 * first], self.log[4 * first + 1] = 4 * point, self.views[4 * point]
            for colour in range(2):
                self.frames[self.top + colour] += self._replace(colour, point, 0, first)
            self.logged += 1
            for way in range(4):
                if self.reach == 4:  # The usual reach. As a constant, it lets the loop be unrolled.
                    self._log_line(point, way, 4)
                else:
                    self._log_line(point, way, self.reach)
            self._apply(first + 1)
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
            first, log = self.frames[self.top + c.LOGGED], self.log
            # The lines of one move cross only at its stone, so the order does not matter.
            for entry in range(first, self.logged):
                place = log[4 * entry]
                self.views[place] = log[4 * entry + 1]
                self.prospects[place >> 2] = log[4 * entry + 2]
                self.prospects[c.POINTS + (place >> 2)] = log[4 * entry + 3]
            self.logged, self.kept = first, min(first, self.kept)
        self.top -= c.FRAME

    def clear(self) -> None:
        """Undo every move."""
        while self.top > c.FRAME:
            self.undo()

    def key_change(self, point: int) -> int:
        """Return what playing the point, or a pass, would xor into the Zobrist key."""
        stone = self._keys[self.side * c.POINTS + point] if point != c.NO_POINT else 0
        return stone ^ self._keys[c.NO_POINT]

    def is_empty(self, point: int) -> bool:
        return self.cells[point] == c.EMPTY

    def prospect(self, colour: int, point: int) -> int:
        """Return the packed shapes and threat that a stone of `colour` would make on the point."""
        return self.prospects[colour * c.POINTS + point]

    def threat(self, colour: int, point: int) -> int:
        """Return what a stone of `colour` would make on the point, from NOTHING to MAKES_FIVE."""
        return self.prospects[colour * c.POINTS + point] >> c.THREAT_SHIFT

    def count(self, colour: int, threat: int) -> int:
        """Return how many points would make this threat, which is a double three or better."""
        counts = self.frames[self.top + colour] >> c.COUNT_BITS * (threat - c.MAKES_THREE)
        return counts & (1 << c.COUNT_BITS) - 1

    def may_have_fouls(self) -> bool:
        """Tell whether any point looks like a foul for Black."""
        return self.frames[self.top + c.BLACK] & (1 << c.COUNT_BITS) - 1 != 0

    def has_fours(self, colour: int) -> bool:
        """Tell whether the colour has a point that makes a four or better."""
        return self.frames[self.top + colour] >= self._units[2 * c.MAKES_FOUR]

    def find(self, colour: int, threat: int) -> int:
        """Return a point on which the colour makes this threat, or NO_POINT."""
        point = self._seen_at[colour * c.THREATS + threat]
        if self.threat(colour, point) == threat:
            return point
        for point in range(c.POINTS):
            if self.threat(colour, point) == threat:
                return point
        return c.NO_POINT

    def threat_after(self, colour: int, point: int, way: int, distance: int) -> int:
        """Return the threat left on `point` if the opponent plays `distance` along a line."""
        stone = 1 + colour
        shape = self._view_with(point, way, stone << 2 * (self.reach + distance)) >> 16 * colour
        return self._reshaped(colour, point, way, shape & 15) >> c.THREAT_SHIFT

    def _log_line(self, stone: int, way: int, reach: int) -> None:
        """Log the views that a new stone changes on one of its lines.

        The loop avoids branches, as the processor could not predict them.
        """
        step, log, entry, views = self.steps[way], self.log, self.logged, self.views
        line, lowest = (
            self._lines[self._line_of(stone, way)],
            self._place_of(stone, way) - 2 * reach,
        )
        line = (line >> 2 * max(lowest, 0) & self._span) << 2 * max(-lowest, 0)
        place = 4 * (stone - reach * step) + way
        for distance in range(-reach, reach + 1):
            if distance:
                view = self._look_up(line, reach)
                log[4 * entry], log[4 * entry + 1] = place, view
                is_empty, is_new = line >> 2 * reach & 3 == 1, view != views[place]
                entry += is_empty & is_new
            line >>= 2
            place += 4 * step
        self.logged = entry

    def _apply(self, first: int) -> None:
        """Put the views logged since `first` into effect, and keep the old ones in the log."""
        log, views, black_change, white_change = self.log, self.views, 0, 0
        for entry in range(first, self.logged):
            place, view = log[4 * entry], log[4 * entry + 1]
            point, way = place >> 2, place & 3
            black = self._reshaped(c.BLACK, point, way, view & 15)
            white = self._reshaped(c.WHITE, point, way, view >> 16 & 15)
            log[4 * entry + 1], views[place] = views[place], view
            black_change += self._replace(c.BLACK, point, black, entry)
            white_change += self._replace(c.WHITE, point, white, entry)
        self.frames[self.top + c.BLACK] += black_change
        self.frames[self.top + c.WHITE] += white_change

    def _reshaped(self, colour: int, point: int, way: int, shape: int) -> int:
        """Return the prospect that a point would have with another shape on one line."""
        others = self.prospects[colour * c.POINTS + point] & c.SHAPES_MASK & ~(15 << 4 * way)
        return self._meanings[colour << 16 | others | shape << 4 * way]

    def _replace(self, colour: int, point: int, new: int, entry: int) -> int:
        """Give a point a new prospect and log the old one. Return the change in the counts."""
        old = self.prospects[colour * c.POINTS + point]
        self.prospects[colour * c.POINTS + point], self.log[4 * entry + 2 + colour] = new, old
        self._seen_at[colour * c.THREATS + (new >> c.THREAT_SHIFT)] = point
        return self._units[new >> c.FOUL_SHIFT] - self._units[old >> c.FOUL_SHIFT]

    def _view_with(self, point: int, way: int, extra: int) -> int:
        """Return a point's view along one line, with `extra` added to the line's bits."""
        line, reach = self._lines[self._line_of(point, way)], self.reach
        return self._look_up((line >> 2 * (self._place_of(point, way) - reach)) + extra, reach)

    def _look_up(self, line: int, reach: int) -> int:
        """Return the view from the point that is `reach` from the low end of the line's bits."""
        mask = (1 << 2 * reach) - 1
        both = self._before[line & mask] + self._after[line >> 2 * reach + 2 & mask]
        return self._halves[both & 0xFFFF] | self._halves[1 << 16 | both >> 16 & 0xFFFF] << 16

    def _mark(self, point: int, change: int) -> None:
        """Add `change` to the point's two bits in each of its four lines."""
        for way in range(4):
            self._lines[self._line_of(point, way)] += change << 2 * self._place_of(point, way)

    def _line_of(self, point: int, way: int) -> int:
        """Return the index in `_lines` of the row, column or diagonal through a point."""
        column, row = point % c.STRIDE, point // c.STRIDE
        if way < 2:
            return 64 + column if way else row
        return 160 + column - row if way == 2 else 192 + column + row

    def _place_of(self, point: int, way: int) -> int:
        """Return how far along its line a point lies."""
        return point // c.STRIDE if way else point % c.STRIDE

    def _widen(self, point: int) -> None:
        """Grow the box round the stones to hold every point within reach of this one."""
        column, row, top, reach = point % c.STRIDE, point // c.STRIDE, self.top, self.reach
        self.frames[top + c.LEFT] = min(self.frames[top + c.LEFT], max(column - reach, c.MARGIN))
        self.frames[top + c.BOTTOM] = min(self.frames[top + c.BOTTOM], max(row - reach, c.MARGIN))
        right = min(column + reach + 1, c.MARGIN + self.width)
        self.frames[top + c.RIGHT] = max(self.frames[top + c.RIGHT], right)
        upper = min(row + reach + 1, c.MARGIN + self.height)
        self.frames[top + c.UPPER] = max(self.frames[top + c.UPPER], upper)
