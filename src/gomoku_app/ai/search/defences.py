"""Finds which of a position's moves lose by force, by giving each to the solver."""

from collections.abc import Iterator

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.searcher import Searcher, index_of

_FIRST_PORTION = 100  # Nodes for a move. Each round gives more to those that are left.
_GROWTH = 5


def refute_moves(searcher: Searcher, allowance: Allowance) -> Iterator[dict[int, int]]:
    """Try to prove that each legal move loses, in rounds with ever more nodes.

    After each round, yield a map from every legal point, likeliest first, to the plies within which
    it loses, or to 0 if no loss is proved.
    """
    board, judge, candidates = searcher.board, searcher.judge, searcher.candidates()
    points = (index_of(point) for point in searcher.rules.points())
    others = [p for p in points if board.is_empty(p) and not judge.is_foul(p)]
    plies = dict.fromkeys(candidates, 0)
    if judge.plies_to_five(False) == 1:
        yield dict.fromkeys([*candidates, *others], 0)
        return
    # What is no candidate loses to the four or the open three that stands.
    plies |= {p: 2 if judge.pressure() == c.FORCED else 4 for p in others if p not in plies}
    twin, portion = board.key ^ board.key_change(c.NO_POINT), _FIRST_PORTION
    while candidates and allowance.grant(searcher.budget):
        # Most moves lose as a pass does, so its proof is the first thing that each is tried with.
        if judge.pressure() < c.FORCED:
            _loss_after(searcher, allowance, c.NO_POINT, _GROWTH**2 * portion, 0)
        for point in list(candidates):
            if (answer := _loss_after(searcher, allowance, point, portion, twin)) != c.TOO_DEEP:
                plies[point] = answer and answer + 1
                candidates.remove(point)
        portion *= _GROWTH
        yield plies
    yield plies


def _loss_after(searcher: Searcher, allowance: Allowance, point: int, nodes: int, twin: int) -> int:
    """Return the solver's answer on whether the opponent wins after this move."""
    if not allowance.grant(searcher.budget, nodes):
        return c.TOO_DEEP
    searcher.board.play(point)
    answer = searcher.solver.solve(c.LONGEST_PROOF, True, twin)
    searcher.board.undo()
    return answer
