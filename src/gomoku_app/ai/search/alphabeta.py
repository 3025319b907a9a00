"""The principal-variation search."""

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
    """Pruning never makes a score of PROVED or more: a loss with moves untried is in DOUBT."""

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
        self._is_thorough = False
        self._barred = native.zeros(c.POINTS)
        self._lines = native.zeros((c.MOST_PLIES + 1) ** 2)  # The best line from each ply.
        self._logs = [round(c.PLY * log(max(number, 1))) for number in range(c.MOST_MOVES)]
        self.score = 0  # Of `line`.
        self.playable = 0  # First moves that were not proved to lose.

    def search(self, plies: int, alpha: int, beta: int, first: int, barred: Iterable[int]) -> int:
        """The score without the `barred` first moves. It means nothing once the budget is spent."""
        for index in range(c.POINTS):
            self._barred[index] = 0
        for point in barred:
            self._barred[point] = 1
        self._is_thorough = self.board.empties <= c.FEW_POINTS
        score = self._search_without_gil(plies * c.PLY, alpha, beta, first)
        self.budget.raise_any_error()
        return score

    def line(self) -> list[int]:
        """From the best first move that scored above alpha, even in a search that was cut short."""
        line: list[int] = []
        while self._lines[len(line)] != c.NO_POINT:
            line.append(self._lines[len(line)])
        return line

    def _search_without_gil(self, depth: int, alpha: int, beta: int, first: int) -> int:
        thread = native.release_gil()
        self._lines[0], self.playable = c.NO_POINT, 0
        score = self._try_moves(depth, alpha, beta, 0, self.judge.pressure(), first)
        native.take_gil(thread)
        return score

    def _search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        # 1. End where the game or the budget does.
        self._lines[ply * (c.MOST_PLIES + 1)] = c.NO_POINT
        if self.budget.spend() or not self.board.empties:
            return 0
        if settled := self.judge.plies_to_five(self.sight >= 5):
            return c.WIN - ply - settled if settled > 0 else -c.WIN + ply - settled
        if ply >= c.MOST_PLIES - 1:
            return 0
        if alpha >= c.WIN - ply - 3:
            return alpha  # A shorter win is in hand.

        # 2. A forced block costs no depth.
        pressure = self.judge.pressure()
        if pressure == c.FORCED:
            return self._try_moves(depth, alpha, beta, ply, pressure, c.NO_POINT)

        # 3. At a leaf, only fours can better the value. An open three is answered first.
        is_quiet = pressure < c.THREATENED
        if depth <= 0 and is_quiet:
            value = self._value(pressure)
            found = self.fours.win(self.sight) if value < beta else 0
            return c.WIN - ply - found if found else value

        # 4. Ask the hash table. In a new position, look for a win by fours.
        hint, is_scout = c.NO_POINT, beta - alpha == 1
        if found := self.solver.proved():
            return c.WIN - ply - found if found > 0 else -c.WIN + ply - found
        if self.table.probe(self.board.key):
            hint = self.table.move
            known = self._shifted(self.table.score, -ply)
            if is_scout and self._settles(known, depth, beta):
                return known
        elif found := self.fours.win(self.sight):
            return c.WIN - ply - found

        # 5. Give up on a position that is far from the window.
        if is_scout and is_quiet and not self._is_thorough and -c.DECISIVE < beta < c.DECISIVE:
            value = self._value(pressure)
            futility = depth * c.FUTILITY_A_PLY // c.PLY + (
                c.FUTILITY_WHEN_PRESSED if pressure else 0
            )
            razoring = depth * c.RAZORING_A_PLY // c.PLY + c.RAZORING
            if value - futility >= beta or value + razoring < alpha:
                return value

        # 6. Without a move to try first, a search is costly: make it shallower.
        if hint == c.NO_POINT and depth >= 4 * c.PLY:
            depth -= c.PLY
        return self._try_moves(depth, alpha, beta, ply, pressure, hint)

    def _try_moves(
        self, depth: int, alpha: int, beta: int, ply: int, pressure: int, hint: int
    ) -> int:
        is_quiet = pressure < c.THREATENED
        is_complete = not is_quiet or ((self._is_thorough or not ply) and not self.board.has_fouls)
        weakest = c.NOTHING if self._is_thorough or not ply else c.MAKES_TWO
        cost = c.PLY if is_quiet else c.ANSWER_TO_A_THREE if pressure == c.THREATENED else 0
        # What is not listed loses to the threat that stands.
        best = -c.WIN + ply + (4 if pressure == c.THREATENED else 2)
        best_move, first_move = c.NO_POINT, c.NO_POINT
        tried, likeliest, is_listed = 0, -c.WIN, False
        while True:
            # 7. Take the remembered move, which often spares listing the others.
            if hint != c.NO_POINT and first_move == c.NO_POINT:
                point, gap = hint, 0
                first_move = hint
            else:
                if not is_listed:
                    self.moves.list_replies(ply, pressure, weakest)
                    is_listed = True
                point = self.moves.pick(ply)
                if point == c.NO_POINT:
                    break
                likeliest = max(likeliest, self.moves.score)
                gap = likeliest - self.moves.score
                if point == hint:
                    continue
            if (not ply and self._barred[point]) or self.judge.is_foul(point):
                continue

            # 8. Leave out the unlikely moves.
            if pressure != c.FORCED:
                if depth <= 0 and self.board.threat(self.board.side, point) >= c.MAKES_FOUR:
                    if tried or self.moves.left(ply):
                        is_complete = False
                        continue
                elif tried and self._is_enough(depth, ply, tried, gap, best):
                    is_complete = False
                    if not ply:
                        self.playable += 1
                    break
            tried += 1

            # 9. Search the first move in full, the others in full only if they beat alpha.
            if is_quiet:
                is_threat = self.board.threat(self.board.side, point) >= c.MAKES_THREE
                cost = c.A_THREAT if is_threat else c.PLY
            self.table.prefetch(self.board.key ^ self.board.key_change(point))
            self.board.play(point)
            if tried == 1:
                score = -self._search(depth - cost, -beta, -alpha, ply + 1)
            else:
                less = self._reduction(depth, tried, gap, beta - alpha > 1, is_quiet)
                score = -self._search(depth - cost - less, -alpha - 1, -alpha, ply + 1)
                if score > alpha and less:
                    score = -self._search(depth - cost, -alpha - 1, -alpha, ply + 1)
                if alpha < score < beta:
                    score = -self._search(depth - cost, -beta, -alpha, ply + 1)
            self.board.undo()
            if self.budget.is_spent:
                return 0

            # 10. Keep the best.
            if not ply and score > -c.PROVED:
                self.playable += 1
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, point
                self._extend_line(ply, point, score)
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
        """The network's, which is kept in the table, as most positions come up again."""
        key = self.table.salted(self.board.key, c.VALUE_SALT)
        if self.table.probe(key):
            return self.table.score
        value = self.network.value(pressure)
        self.table.store(key, c.NO_POINT, value, 0, c.EXACT)
        return value

    def _is_enough(self, depth: int, ply: int, tried: int, gap: int, best: int) -> bool:
        """Whether to try no more moves. `gap` is how far the next scores below the likeliest."""
        if self._is_thorough:
            return False
        depth = max(depth, 0)
        if best <= -c.DECISIVE:
            return ply > 0 and tried >= c.MOVES_WHEN_LOSING + depth // c.PLY * 4
        if not ply:
            return tried >= c.FIRST_MOVES + depth // c.PLY * 4
        is_late = (tried - c.MOVES) * c.DEPTH_A_MOVE >= depth
        return is_late or gap > c.GAP + depth * c.GAP_A_PLY // c.PLY

    def _reduction(self, depth: int, tried: int, gap: int, is_main: bool, is_quiet: bool) -> int:
        """More for a late move, in a deep search, with a low move score. A ply is always left."""
        if depth < 2 * c.PLY:
            return 0
        less = self._logs[depth // c.PLY] * self._logs[tried] * c.LESS_WHEN_LATE // (c.PLY * c.PLY)
        less += gap * c.LESS_WHEN_UNLIKELY // c.MOVE_SCORE_UNIT
        less += c.LESS if is_quiet else c.LESS + c.LESS_WHEN_THREATENED
        if is_main:
            less -= c.MORE_ON_MAIN_LINE
        return max(0, min(less, depth - c.PLY))

    def _settles(self, known: int, depth: int, beta: int) -> bool:
        """Whether the score just probed puts a position on one side of `beta`."""
        is_deep = self.table.depth >= depth
        if known >= beta:
            return self.table.bound != c.AT_MOST and (is_deep or known >= c.PROVED)
        return self.table.bound != c.AT_LEAST and (is_deep or known <= -c.PROVED)

    def _store(self, depth: int, ply: int, move: int, score: int, beta: int) -> None:
        bound = c.AT_LEAST if score >= beta else c.AT_MOST if move == c.NO_POINT else c.EXACT
        bound = bound if ply else c.AT_LEAST
        depth = max(depth, 0)
        if move != c.NO_POINT:
            self.moves.reward(move, depth // c.PLY)
        # Some first moves may be barred, but a win is a win.
        if ply or (move and score >= c.DECISIVE):
            self.table.store(self.board.key, move, self._shifted(score, ply), depth, bound)

    def _shifted(self, score: int, plies: int) -> int:
        """The table counts the plies to a five from its position, and the search from the root."""
        if score >= c.DECISIVE:
            return score + plies
        return score - plies if score <= -c.DECISIVE else score

    def _extend_line(self, ply: int, point: int, score: int) -> None:
        here = ply * (c.MOST_PLIES + 1)
        self._lines[here] = point
        for index in range(c.MOST_PLIES - ply):
            following = self._lines[here + c.MOST_PLIES + 1 + index]
            self._lines[here + 1 + index] = following
            if following == c.NO_POINT:
                break
        if not ply:
            self.score = score
