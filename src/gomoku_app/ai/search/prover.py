"""Proves wins by continuous fours, or by fours and open threes, against every defence."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.budget import Budget
from gomoku_app.ai.search.judge import Judge
from gomoku_app.ai.search.moves import Moves
from gomoku_app.ai.search.transposition import TranspositionTable


class Prover:
    """A depth-limited threat search, which finds the shortest VCF or VCT or rules one out.

    Its answer is the number of plies to the attacker's five, or NO_WIN, or TOO_DEEP if the plies
    allowed were not enough to tell.
    """

    def __init__(
        self,
        board: SearchBoard,
        judge: Judge,
        moves: Moves,
        table: TranspositionTable,
        budget: Budget,
    ) -> None:
        self.board, self.judge, self.moves = board, judge, moves
        self.table, self.budget = table, budget
        self._fours_only = False
        self.move = c.NO_POINT  # The first move of the last win, or the last way out.

    def prove(self, plies: int, attacking: bool, fours_only: bool) -> int:
        """Return the answer for a win within `plies`, by the side to move if it is `attacking`.

        Otherwise the side to move defends, and may play anywhere.
        """
        self._fours_only, self.move = fours_only, c.NO_POINT
        thread = native.release_gil()
        answer = self._attack(plies, 0) if attacking else self._defend(plies, 0)
        native.take_gil(thread)
        self.budget.raise_any_error()
        return c.TOO_DEEP if self.budget.is_spent else answer

    def _attack(self, plies: int, ply: int) -> int:
        """Return the answer with the attacker to move: one threat that wins is enough."""
        if self.budget.spend():
            return c.TOO_DEEP
        settled = self.judge.plies_to_five(not self._fours_only)
        if settled < 0 or not self.board.empties:
            return c.NO_WIN
        if 0 < settled <= plies and (ply or settled == 1):
            if not ply:
                self.move = self.board.find(self.board.side, c.MAKES_FIVE)
            return settled
        if plies < 3:
            return c.TOO_DEEP
        key = self._key(0)
        if ply and self.table.probe(key) and self._is_known(plies):
            return self.table.score

        threes = not self._fours_only and plies >= 5
        answer = c.NO_WIN if threes or self._fours_only else c.TOO_DEEP
        weakest = c.MAKES_THREE if threes else c.MAKES_FOUR
        self.moves.list_attacks(ply, self.judge.pressure(), weakest)
        while point := self.moves.pick(ply):
            if self.judge.is_foul(point):
                continue
            self.board.play(point)
            reply = self._defend(plies - 1, ply + 1)
            self.board.undo()
            if reply > 0:
                self.moves.reward(point, plies >> 1)
                answer = reply + 1
                break
            answer = min(answer, reply)
        return self._conclude(key, point, answer, plies, ply)

    def _defend(self, plies: int, ply: int) -> int:
        """Return the answer with the defender to move: every defence must lose."""
        if self.budget.spend():
            return c.TOO_DEEP
        settled, pressure = self.judge.plies_to_five(False), self.judge.pressure()
        if settled:
            return 2 if settled < 0 else c.NO_WIN
        weakest = c.FORCED if self._fours_only else c.THREATENED
        if not self.board.empties or (ply and pressure < weakest):
            return c.NO_WIN
        # What is not listed loses to the threat that stands.
        answer = 4 if pressure == c.THREATENED else 2
        if answer > plies:
            return c.TOO_DEEP
        key = self._key(2)
        if ply and self.table.probe(key) and self._is_known(plies):
            return self.table.score

        self.moves.list_replies(ply, pressure, c.NOTHING)
        may_pass = self.board.has_fouls and pressure < c.THREATENED
        while True:
            point = self.moves.pick(ply)
            if point == c.NO_POINT and not may_pass:
                break
            if self.judge.is_foul(point):
                continue
            self.board.play(point)
            reply = self._attack(plies - 1, ply + 1)
            self.board.undo()
            if reply <= 0:
                self.moves.reward(point, plies >> 1)
                answer = reply
                break
            answer = max(answer, reply + 1)
            if point == c.NO_POINT:
                break
        return self._conclude(key, point, answer, plies, ply)

    def _key(self, role: int) -> int:
        """Return the position's key in the hash table, salted for this role and kind of win."""
        return self.table.salted(self.board.key, c.PROVER_SALT + role + self._fours_only)

    def _is_known(self, plies: int) -> bool:
        """Tell whether the hash table's entry, just probed, answers for this many plies."""
        if self.table.score == c.TOO_DEEP:
            return self.table.depth >= plies
        return self.table.score <= plies

    def _conclude(self, key: int, point: int, answer: int, plies: int, ply: int) -> int:
        """Store the answer in the hash table, or at the root its move, and return the answer."""
        if self.budget.is_spent:
            return c.TOO_DEEP
        if ply:
            self.table.store(key, point, answer, plies, c.EXACT)
        else:
            self.move = point
        return answer
