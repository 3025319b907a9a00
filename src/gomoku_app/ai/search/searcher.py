"""Puts the parts of the search together, and drives them by iterative deepening."""

from collections.abc import Iterator
from itertools import zip_longest

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import core
from gomoku_app.ai.search.tables import fitted_weights
from gomoku_app.ai.search.verifier import ScoredLine, Verifier
from gomoku_app.game import PASS, Colour, Move, Point, Position, Rules

IS_COMPILED = not core.__file__.endswith(".py")

_NODES_BETWEEN_POLLS = 2048 if IS_COMPILED else 2  # A few milliseconds.
DEEPEST = 60
_WINDOW = 40  # The aspiration window's half-width, from the fourth ply on.
_PLIES_PAST_PROOF = 2  # To look for a shorter win, or a longer defence.


def index_of(point: Point) -> int:
    """Return the search's index for a point."""
    return (point.row + c.MARGIN) * c.STRIDE + point.column + c.MARGIN


def move_at(index: int) -> Move:
    """Return the move for one of the search's indexes. NO_POINT is a pass."""
    row, column = divmod(index, c.STRIDE)
    return PASS if index == c.NO_POINT else Point(column - c.MARGIN, row - c.MARGIN)


class Searcher:
    """One thread's whole search for one set of rules: its board, network, solvers and tables."""

    def __init__(self, rules: Rules, memory_mb: float, weights: bytearray | None = None) -> None:
        self.rules = rules
        self.board = core.SearchBoard(rules)
        self.network = core.Network(self.board, weights or fitted_weights())
        self.judge, self.moves = core.Judge(self.board), core.Moves(self.board, self.network)
        self.table, self.budget = (
            core.TranspositionTable(memory_mb),
            core.Budget(_NODES_BETWEEN_POLLS),
        )
        parts = self.board, self.judge, self.moves, self.table, self.budget
        self.alphabeta, self.prover = core.AlphaBeta(*parts), core.Prover(*parts)
        self.solver = self.alphabeta.solver
        self._verifier = Verifier(self.board, self.solver, self.budget)
        self._points = [index_of(point) for point in rules.points()]
        self.barred: list[int] = []  # First moves that are not to be tried. `load` clears it.
        self.depth = 0  # The plies of the present iteration.
        self.leader: Searcher | None = None  # The searcher that this one helps, if any.

    def load(self, position: Position) -> None:
        """Set up the board with this position, ready for a new search."""
        self.board.clear()
        self.barred, self.depth = [], 0
        stones = (map(index_of, position.stones.of(colour)) for colour in Colour)
        for black, white in zip_longest(*stones, fillvalue=c.NO_POINT):
            self.board.play(black)
            self.board.play(white)
        # A position does not say which stones came last, so passes do.
        for _ in range(2 if position.to_move is Colour.BLACK else 3):
            self.board.play(c.NO_POINT)
        self.table.new_search()
        self.moves.forget()

    def candidates(self) -> list[int]:
        """Return the legal moves that do not lose to a standing threat, the likeliest first."""
        self.moves.list_replies(0, self.judge.pressure(), c.NOTHING)
        listed = [self.moves.pick(0) for _ in range(self.moves.left(0))]
        legal = [point for point in listed if not self.judge.is_foul(point)]
        return [point for point in legal if point not in self.barred]

    def last_stand(self) -> int:
        """Return a move for a lost position: the opponent's best point, or else a pass."""
        us, threat = self.board.side, self.board.threat
        free = (p for p in self._points if self.board.is_empty(p) and not self.judge.is_foul(p))
        return max(free, key=lambda p: (threat(us ^ 1, p), threat(us, p)), default=c.NO_POINT)

    def deepen(self, count: int = 1, deepest: int = DEEPEST) -> Iterator[list[ScoredLine]]:
        """Search one ply deeper each time, and yield the best `count` moves after each depth.

        It ends when the budget is spent, `deepest` is reached or the result is proved.
        """
        candidates = self.candidates()
        if not candidates:
            plies = {c.FORCED: 2, c.THREATENED: 4}.get(self.judge.pressure())
            yield [ScoredLine(plies - c.WIN if plies else 0, [self.last_stand()])]
            return
        pressure = self.judge.pressure()
        value = 0 if pressure == c.FORCED else self.network.value(pressure)
        best = [ScoredLine(value, [point]) for point in candidates[:count]]
        if self.judge.plies_to_five(False) == 1:
            yield [ScoredLine(c.WIN - 1, candidates)]
            return
        proved_for = 0
        for plies in range(1, min(deepest, 3 * self.board.empties) + 1):
            if self.leader and plies <= self.leader.depth:
                continue  # Two threads at one depth do much the same work.
            self.depth, began = plies, self.budget.nodes
            best = self._search_all(plies, best)
            if self.alphabeta.sight == c.MOST_PLIES:
                best = self._verifier.check(best, self.budget.nodes - began)
            yield best
            proved_for += all(abs(variation.score) >= c.PROVED for variation in best)
            if self.budget.is_spent or proved_for > _PLIES_PAST_PROOF:
                return

    def _search_all(self, plies: int, earlier: list[ScoredLine]) -> list[ScoredLine]:
        """Return as many best moves as `earlier` has, at a new depth (multi-PV).

        Each search leaves out the moves that were found before it.
        """
        found: list[ScoredLine] = []
        for _ in earlier:
            taken = [variation.line[0] for variation in found]
            expected = next(old for old in earlier if old.line[0] not in taken)
            found.append(self._search_one(plies, expected, taken))
        if self.budget.is_spent:  # Scores of two depths do not compare.
            return found if len(found) == 1 or plies == 1 else earlier
        return sorted(found, key=lambda variation: -variation.score)

    def _search_one(self, plies: int, best: ScoredLine, barred: list[int]) -> ScoredLine:
        """Return the best move that is not `barred`, searched in an aspiration window.

        A narrow window round the last score prunes more. It is widened until the score is inside.
        """
        below = above = _WINDOW if plies >= 4 and abs(best.score) < c.DECISIVE else 2 * c.WIN
        centre, earlier = best.score, best
        while not self.budget.is_spent:
            alpha, beta = max(centre - below, -c.WIN), min(centre + above, c.WIN)
            score = self.alphabeta.search(plies, alpha, beta, best.line[0], barred + self.barred)
            if line := self.alphabeta.line():
                best = ScoredLine(self.alphabeta.score, line)
            if self.budget.is_spent:
                # Only a finished search proves a loss: a move not yet tried may hold.
                return earlier if best.score <= -c.DECISIVE else best
            if alpha < score < beta or (score <= alpha and alpha == -c.WIN):
                best = ScoredLine(score, best.line)
                break
            growth = 4 if abs(score) < c.DECISIVE else c.WIN
            below, above = (below * growth, above) if score <= alpha else (below, above * growth)
        is_less_exact = earlier.plies and not 0 < best.plies <= earlier.plies
        return earlier if is_less_exact else best
