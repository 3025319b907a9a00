"""Has the solver check what the main search found, and look for the wins that it pruned away."""

from typing import NamedTuple

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.core import Budget, SearchBoard, Solver

_NODES_TO_SHORTEN = 4_000  # At least, since a search that has its proof costs next to nothing.


class ScoredLine(NamedTuple):
    """A principal variation, with its score for the side to move."""

    score: int
    line: list[int]  # Begins with NO_POINT for a pass.

    @property
    def plies(self) -> int:
        """The plies to a proved five, whichever side's it is, or 0 if there is no proof."""
        return c.WIN - abs(self.score) if abs(self.score) >= c.PROVED else 0


class Verifier:
    def __init__(self, board: SearchBoard, solver: Solver, budget: Budget) -> None:
        self._board, self._solver, self._budget = board, solver, budget

    def check(self, variations: list[ScoredLine], nodes: int) -> list[ScoredLine]:
        """Have the solver go over the main search's best moves, and return as many, best first.

        `nodes` is what the main search just spent. The solver gets a share of that.
        """
        first = variations[0]
        is_decided = abs(first.score) >= c.DECISIVE
        share = c.SOLVER_SHARE_WHEN_DECIDED if is_decided else c.SOLVER_SHARE
        nodes = nodes * share // 100
        best = self._solved(first, max(nodes, _NODES_TO_SHORTEN) if first.plies else nodes)
        others = [other for other in variations if other.line[0] != best.line[0]]
        others = [self._checked(other, best, nodes // len(others)) for other in others]
        return sorted([best, *others], key=lambda found: -found.score)[: len(variations)]

    def _solved(self, expected: ScoredLine, nodes: int) -> ScoredLine:
        """Return the line that the solver proves to win or lose, or else `expected` unchanged."""
        if c.DECISIVE <= abs(expected.score) < c.PROVED:
            # A proof is much easier to find when it must be about as short as the one in doubt.
            most = c.WIN - c.DOUBT - abs(expected.score) + c.PLIES_PAST_DOUBT
            nodes //= 2
            expected = self._shortened(expected, most, nodes)
        most = expected.plies - 2 if expected.plies else c.LONGEST_PROOF
        return self._shortened(expected, most, nodes)

    def _shortened(self, expected: ScoredLine, most: int, nodes: int) -> ScoredLine:
        """Return the shortest proof within `most` plies that `nodes` find, or else `expected`."""
        attacking = expected.score > -c.DECISIVE
        self._budget.narrow(nodes)
        while (plies := self._solver.solve(most, attacking)) > 0:
            line = self._solver.line() or expected.line[:1]
            expected = ScoredLine(c.WIN - plies if attacking else plies - c.WIN, line)
            most = plies - 2
        self._budget.widen()
        return expected

    def _checked(self, variation: ScoredLine, best: ScoredLine, nodes: int) -> ScoredLine:
        """Return a move other than the best, with a proved score if it is in doubt or must lose."""
        if c.DECISIVE <= abs(variation.score) < c.PROVED or (best.score < 0 and best.plies):
            move, score = variation.line[0], min(variation.score, best.score)
            self._board.play(move)
            reply = self._solved(ScoredLine(_after_a_ply(score), variation.line[1:]), nodes)
            self._board.undo()
            if reply.plies:
                return ScoredLine(_before_a_ply(reply.score), [move, *reply.line])
        return variation


def _after_a_ply(score: int) -> int:
    """Return a decided score as the opponent sees it, one ply later."""
    return -score - 1 if score > 0 else 1 - score


def _before_a_ply(score: int) -> int:
    """Return a decided score as the opponent saw it, one ply earlier."""
    return 1 - score if score > 0 else -score - 1
