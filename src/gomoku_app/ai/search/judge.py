"""What can be said of a position without searching it."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.board import SearchBoard


class Judge:
    """Reads threats, quick wins and fouls off the board, for the side to move."""

    def __init__(self, board: SearchBoard) -> None:
        self.board = board

    def pressure(self) -> int:
        """Return how hard the opponent presses: CALM, PRESSED, THREATENED or FORCED."""
        them = self.board.side ^ 1
        if self.board.count(them, c.MAKES_FIVE):
            return c.FORCED
        if self.board.count(them, c.MAKES_OPEN_FOUR):
            return c.THREATENED
        if self.board.count(them, c.MAKES_FOUR_THREE) or self.board.count(
            them, c.MAKES_DOUBLE_THREE
        ):
            return c.PRESSED
        return c.CALM

    def plies_to_five(self, with_crossings: bool) -> int:
        """Return the plies to a five if the counts of threats settle the game, and else 0.

        They are negative for a loss. `with_crossings` also counts a four-three or a double three as
        a win, when the opponent has no four to answer it with.
        """
        us, them = self.board.side, self.board.side ^ 1
        if self.board.count(us, c.MAKES_FIVE):
            return 1
        if fives := self.board.count(them, c.MAKES_FIVE):
            # In Caro one stone can stop two fives.
            return -2 if fives > 1 and not self.board.blockable else 0
        if self.board.count(us, c.MAKES_OPEN_FOUR):
            return 3
        crossings = self.board.count(us, c.MAKES_FOUR_THREE) + self.board.count(
            us, c.MAKES_DOUBLE_THREE
        )
        if crossings and with_crossings and not self._may_foul() and not self.board.has_fours(them):
            return 5
        return 0

    def is_foul(self, point: int) -> bool:
        """Tell whether Renju forbids this point to the side to move."""
        return self._may_foul() and self._is_black_foul(point)

    def _may_foul(self) -> bool:
        return self.board.has_fouls and self.board.side == c.BLACK

    def _is_black_foul(self, point: int) -> bool:
        prospect = self.board.prospects[point]
        if not prospect & c.LOOKS_FOUL:
            return False
        fours = 0
        for way in range(4):
            shape = prospect >> 4 * way & 15
            fours += 2 if shape == c.FOUL else 1 if shape >= c.FOUR else 0
        if fours > 1:
            return True
        threes = 0
        self.board.play(point)
        self.board.play(c.NO_POINT)
        for way in range(4):
            if c.OPEN_THREE <= prospect >> 4 * way & 15 <= c.WIDE_THREE:
                threes += 1 if self._grows(point, way, 1) or self._grows(point, way, -1) else 0
        self.board.undo()
        self.board.undo()
        return threes > 1

    def _grows(self, point: int, way: int, sign: int) -> bool:
        """Tell whether Black may make a straight four at one end of the run through `point`."""
        while self.board.cells[point] == c.BLACK:
            point += sign * self.board.steps[way]
        prospect = self.board.prospects[point]
        if prospect >> 4 * way & 15 != c.OPEN_FOUR or prospect >> c.THREAT_SHIFT == c.MAKES_FIVE:
            return False
        return not self._is_black_foul(point)
