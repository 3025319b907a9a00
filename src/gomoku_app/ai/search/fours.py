"""A quick look for a win by continuous fours, cheap enough for every leaf of the search."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.budget import Budget
from gomoku_app.ai.search.judge import Judge


class Fours:
    """The quiescence search, which looks for a victory by continuous fours (VCF).

    It tries only fours that lead to another, so it misses some wins. Those that it finds are sound.
    """

    def __init__(self, board: SearchBoard, judge: Judge, budget: Budget) -> None:
        self.board, self.judge, self.budget = board, judge, budget
        self.move = c.NO_POINT  # The first move of the last win.

    def win(self, plies: int) -> int:
        """Return the length of a win by fours within about `plies`, or 0 if it finds none.

        The side to move must not be facing a four.
        """
        us, weakest, left = self.board.side, self._weakest(), 0
        for threat in range(weakest, c.MAKES_OPEN_FOUR):
            left += self.board.count(us, threat)
        if not left or self.board.blockable:  # In Caro a four has more than one answer.
            return 0
        point = self.board.frames[self.board.top + c.BOTTOM] * c.STRIDE
        while left:
            point += 1
            if self.board.threat(us, point) >= weakest:
                left -= 1
                if found := self._win_with(point, plies):
                    self.move = point
                    return found
        return 0

    def _weakest(self) -> int:
        """Return the weakest kind of four to try. Any four may win if its block is a foul."""
        may_trap = self.board.side == c.WHITE and self.board.may_have_fouls()
        return c.MAKES_FOUR if may_trap else c.MAKES_FOUR_AND_MORE

    def _win_with(self, four: int, plies: int) -> int:
        """Play this four and its block, and return the length of the win that follows, or 0."""
        if plies < 5 or self.judge.is_foul(four) or self.budget.spend():
            return 0
        us = self.board.side
        self.board.play(four)
        block = self.board.find(us, c.MAKES_FIVE)
        if self.board.count(us, c.MAKES_FIVE) > 1 or self.judge.is_foul(block):
            found = 1
        else:
            self.budget.spend()
            self.board.play(block)
            found = self._go_on(four, plies - 2)
            self.board.undo()
        self.board.undo()
        return found + 2 if found else 0

    def _go_on(self, last: int, plies: int) -> int:
        """Try the fours in line with the last one, and return the length of a win, or 0."""
        if settled := self.judge.plies_to_five(True):
            return max(settled, 0)
        us = self.board.side
        if self.board.count(us ^ 1, c.MAKES_FIVE):
            block = self.board.find(us ^ 1, c.MAKES_FIVE)
            is_four = self.board.threat(us, block) >= c.MAKES_FOUR
            return self._win_with(block, plies) if is_four else 0
        weakest = self._weakest()
        for way in range(4):
            for distance in range(-self.board.reach, self.board.reach + 1):
                point = last + distance * self.board.steps[way]
                threat = self.board.prospects[us * c.POINTS + point] >> c.THREAT_SHIFT
                if threat >= weakest:
                    found = self._win_with(point, plies)
                    if found:
                        return found
        return 0
