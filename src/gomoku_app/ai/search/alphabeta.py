"""The main search: alpha-beta, as a principal variation search (PVS)."""

from collections.abc import Iterable
from math import log

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.budget import Budget
from gomoku_app.ai.search.fours import Fours
from gomoku_app.ai.search.judge import Judge
from gomoku_app.ai.search.moves import Moves
from gomoku_app.ai.search.solver import Solver
from gomoku_app.ai.search.transposition import TranspositionTable


class AlphaBeta:
    """Searches the position on the board to a given depth.

    Pruning never makes a false proof: a loss with moves left untried scores DOUBT nearer to zero.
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
        self.network, self.table, self.budget = moves.network, table, budget
        self.fours = Fours(board, judge, budget)
        self.solver = Solver(board, judge, moves, table, budget)
        self.sight = c.MOST_PLIES  # The longest win by fours that a leaf sees.
        self._is_full_width = False
        self._barred = native.zeros(c.POINTS)
        self._pv = native.zeros((c.MOST_PLIES + 1) ** 2)  # The triangular PV table.
        self._logs = [round(c.PLY * log(max(number, 1))) for number in range(c.MOST_MOVES)]
        self.score = 0  # Of `line`.
        self.playable = 0  # First moves that were not proved to lose.

    def search(self, plies: int, alpha: int, beta: int, first: int, barred: Iterable[int]) -> int:
        """Search the position, trying `first` first and leaving out the `barred` moves.

        Return its score, which means nothing if the budget was spent.
        """
        for index in range(c.POINTS):
            self._barred[index] = 0
        for point in barred:
            self._barred[point] = 1
        self._is_full_width = self.board.empties <= c.FEW_POINTS
        score = self._search_without_gil(plies * c.PLY, alpha, beta, first)
        self.budget.raise_any_error()
        return score

    def line(self) -> list[int]:
        """Return the principal variation of the last search, even one that was cut short.

        It is empty if no move scored above alpha.
        """
        line: list[int] = []
        while self._pv[len(line)] != c.NO_POINT:
            line.append(self._pv[len(line)])
        return line

    def _search_without_gil(self, depth: int, alpha: int, beta: int, first: int) -> int:
        thread = native.release_gil()
        self._pv[0], self.playable = c.NO_POINT, 0
        score = self._try_moves(depth, alpha, beta, 0, self.judge.pressure(), first)
        native.take_gil(thread)
        return score

    def _search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Return the score of a position below the root, for the side to move."""
        # 1. Terminal nodes: the budget is spent, or the counts of threats settle the game.
        self._pv[ply * (c.MOST_PLIES + 1)] = c.NO_POINT
        if self.budget.spend() or not self.board.empties:
            return 0
        if settled := self.judge.plies_to_five(self.sight >= 5):
            return c.WIN - ply - settled if settled > 0 else -c.WIN + ply - settled
        if ply >= c.MOST_PLIES - 1:
            return 0
        if alpha >= c.WIN - ply - 3:
            return alpha  # Mate distance pruning: a shorter win is already in hand.

        # 2. Forced-reply extension: blocking a four costs no depth, as there is no choice.
        pressure = self.judge.pressure()
        if pressure == c.FORCED:
            return self._try_moves(depth, alpha, beta, ply, pressure, c.NO_POINT)

        # 3. Quiescence search: at a leaf, stand on the value unless fours win. A leaf that faces
        # an open three is not quiet, so the three is answered first.
        is_quiet = pressure < c.THREATENED
        if depth <= 0 and is_quiet:
            value = self._value(pressure)
            found = self.fours.win(self.sight) if value < beta else 0
            return c.WIN - ply - found if found else value

        # 4. Transposition table cutoff: a proof or a deep enough result spares the search. A
        # position that is not there is new, so look for a win by fours.
        hash_move, is_null_window = c.NO_POINT, beta - alpha == 1
        if found := self.solver.proved():
            return c.WIN - ply - found if found > 0 else -c.WIN + ply - found
        if self.table.probe(self.board.key):
            hash_move = self.table.move
            known = self._shifted(self.table.score, -ply)
            if is_null_window and self._is_cutoff(known, depth, beta):
                return known
        elif found := self.fours.win(self.sight):
            return c.WIN - ply - found

        # 5. Futility pruning and razoring: the value is so far outside the window that no quiet
        # move is likely to matter.
        if (
            is_null_window
            and is_quiet
            and not self._is_full_width
            and -c.DECISIVE < beta < c.DECISIVE
        ):
            value = self._value(pressure)
            futility = depth * c.FUTILITY_A_PLY // c.PLY + (
                c.FUTILITY_WHEN_PRESSED if pressure else 0
            )
            razoring = depth * c.RAZORING_A_PLY // c.PLY + c.RAZORING
            if value - futility >= beta or value + razoring < alpha:
                return value

        # 6. Internal iterative reduction: without a hash move the ordering is poor and the search
        # costly, so make it a ply shallower.
        if hash_move == c.NO_POINT and depth >= 4 * c.PLY:
            depth -= c.PLY
        return self._try_moves(depth, alpha, beta, ply, pressure, hash_move)

    def _try_moves(
        self, depth: int, alpha: int, beta: int, ply: int, pressure: int, hash_move: int
    ) -> int:
        """Search the position's moves in turn, and return the best score."""
        is_quiet = pressure < c.THREATENED
        is_complete = not is_quiet or (
            (self._is_full_width or not ply) and not self.board.has_fouls
        )
        weakest = c.NOTHING if self._is_full_width or not ply else c.MAKES_TWO
        cost = c.PLY if is_quiet else c.DEFENCE_DEPTH if pressure == c.THREATENED else 0
        # What is not listed loses to the threat that stands.
        best = -c.WIN + ply + (4 if pressure == c.THREATENED else 2)
        best_move, first_move = c.NO_POINT, c.NO_POINT
        tried, likeliest, is_listed = 0, -c.WIN, False
        while True:
            # 7. Staged move generation: the hash move often cuts off before any list is needed.
            if hash_move != c.NO_POINT and first_move == c.NO_POINT:
                point, gap = hash_move, 0
                first_move = hash_move
            else:
                if not is_listed:
                    self.moves.list_replies(ply, pressure, weakest)
                    is_listed = True
                point = self.moves.pick(ply)
                if point == c.NO_POINT:
                    break
                likeliest = max(likeliest, self.moves.score)
                gap = likeliest - self.moves.score
                if point == hash_move:
                    continue
            if (not ply and self._barred[point]) or self.judge.is_foul(point):
                continue

            # 8. Move-count and policy pruning: unlikely moves are left out. So are fours past the
            # horizon, which would only put off a loss.
            if pressure != c.FORCED:
                if depth <= 0 and self.board.threat(self.board.side, point) >= c.MAKES_FOUR:
                    if tried or self.moves.left(ply):
                        is_complete = False
                        continue
                elif tried and self._prunes_the_rest(depth, ply, tried, gap, best):
                    is_complete = False
                    if not ply:
                        self.playable += 1
                    break
            tried += 1

            # 9. Principal variation search with late move reductions: the first move is probably
            # best, so the others get a reduced null-window search, and a full one only if that
            # beats alpha. A threat costs less than a ply, which extends forcing lines.
            if is_quiet:
                is_threat = self.board.threat(self.board.side, point) >= c.MAKES_THREE
                cost = c.THREAT_DEPTH if is_threat else c.PLY
            self.table.prefetch(self.board.key ^ self.board.key_change(point))
            self.board.play(point)
            if tried == 1:
                score = -self._search(depth - cost, -beta, -alpha, ply + 1)
            else:
                reduction = self._reduction(depth, tried, gap, beta - alpha > 1, is_quiet)
                score = -self._search(depth - cost - reduction, -alpha - 1, -alpha, ply + 1)
                if score > alpha and reduction:
                    score = -self._search(depth - cost, -alpha - 1, -alpha, ply + 1)
                if alpha < score < beta:
                    score = -self._search(depth - cost, -beta, -alpha, ply + 1)
            self.board.undo()
            if self.budget.is_spent:
                return 0

            # 10. Raise alpha or cut off. The history heuristic remembers the moves that failed.
            if not ply and score > -c.PROVED:
                self.playable += 1
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, point
                self._update_pv(ply, point, score)
                if score >= beta:
                    break
            elif is_quiet:
                self.moves.penalise(point, depth // c.PLY)

        if not tried and is_quiet:
            return 0  # Every line is dead, or every point a foul.
        if best <= -c.PROVED and best < beta and not is_complete:
            best += c.DOUBT
        if pressure != c.FORCED:
            self._store(depth, ply, best_move, best, beta)
        return best

    def _value(self, pressure: int) -> int:
        """Return the network's value, which is cached in the hash table as positions recur."""
        key = self.table.salted(self.board.key, c.VALUE_SALT)
        if self.table.probe(key):
            return self.table.score
        value = self.network.value(pressure)
        self.table.store(key, c.NO_POINT, value, 0, c.EXACT)
        return value

    def _prunes_the_rest(self, depth: int, ply: int, tried: int, gap: int, best: int) -> bool:
        """Tell whether to skip the remaining moves, by move-count pruning and policy pruning.

        Late moves are seldom best, and nor are those whose score is a wide `gap` below the
        likeliest.
        """
        if self._is_full_width:
            return False
        depth = max(depth, 0)
        if best <= -c.DECISIVE:
            return ply > 0 and tried >= c.MOVE_COUNT_WHEN_LOSING + depth // c.PLY * 4
        if not ply:
            return tried >= c.MOVE_COUNT_AT_ROOT + depth // c.PLY * 4
        is_late = (tried - c.MOVE_COUNT) * c.DEPTH_A_MOVE >= depth
        return is_late or gap > c.POLICY_MARGIN + depth * c.POLICY_MARGIN_A_PLY // c.PLY

    def _reduction(self, depth: int, tried: int, gap: int, is_pv: bool, is_quiet: bool) -> int:
        """Return the depth to take off a move: late move reduction (LMR).

        It is more for a later move, a deeper search and a lower policy score. One ply is always
        left.
        """
        if depth < 2 * c.PLY:
            return 0
        reduction = (
            self._logs[depth // c.PLY]
            * self._logs[tried]
            * c.REDUCTION_WHEN_LATE
            // (c.PLY * c.PLY)
        )
        reduction += gap * c.REDUCTION_WHEN_UNLIKELY // c.MOVE_SCORE_UNIT
        reduction += c.REDUCTION if is_quiet else c.REDUCTION + c.REDUCTION_WHEN_THREATENED
        if is_pv:
            reduction -= c.PV_DISCOUNT
        return max(0, min(reduction, depth - c.PLY))

    def _is_cutoff(self, known: int, depth: int, beta: int) -> bool:
        """Tell whether the hash table's entry, just probed, shows the score's side of `beta`."""
        is_deep = self.table.depth >= depth
        if known >= beta:
            return self.table.bound != c.UPPER_BOUND and (is_deep or known >= c.PROVED)
        return self.table.bound != c.LOWER_BOUND and (is_deep or known <= -c.PROVED)

    def _store(self, depth: int, ply: int, move: int, score: int, beta: int) -> None:
        """Put a position's result in the hash table, and its best move in the history."""
        bound = c.LOWER_BOUND if score >= beta else c.UPPER_BOUND if move == c.NO_POINT else c.EXACT
        bound = bound if ply else c.LOWER_BOUND
        depth = max(depth, 0)
        if move != c.NO_POINT:
            self.moves.reward(move, depth // c.PLY)
        # Some first moves may be barred, but a win is a win.
        if ply or (move and score >= c.DECISIVE):
            self.table.store(self.board.key, move, self._shifted(score, ply), depth, bound)

    def _shifted(self, score: int, plies: int) -> int:
        """Return the score with `plies` taken off its distance to the five, if it has one.

        The hash table counts that distance from its own position, and the search from the root.
        """
        if score >= c.DECISIVE:
            return score + plies
        return score - plies if score <= -c.DECISIVE else score

    def _update_pv(self, ply: int, point: int, score: int) -> None:
        """Make the principal variation at `ply` this point, followed by the next ply's."""
        here = ply * (c.MOST_PLIES + 1)
        self._pv[here] = point
        for index in range(c.MOST_PLIES - ply):
            following = self._pv[here + c.MOST_PLIES + 1 + index]
            self._pv[here + 1 + index] = following
            if following == c.NO_POINT:
                break
        if not ply:
            self.score = score
