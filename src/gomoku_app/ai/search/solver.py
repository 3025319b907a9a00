"""A depth-first proof-number search (df-pn), which proves forced wins of any kind."""

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search import native
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.budget import Budget
from gomoku_app.ai.search.fours import Fours
from gomoku_app.ai.search.judge import Judge
from gomoku_app.ai.search.moves import Moves
from gomoku_app.ai.search.transposition import TranspositionTable


class Solver:
    """Proves wins by always working where a proof looks cheapest, so it rules none out.

    An answer is a cost, the logarithm of a proof number, or else minus the plies of a proved win. A
    node is searched until its cost passes a `limit`, so a limit of 0 asks for a first estimate.

    Most defences are beside the point, and lose as a pass does. So a new position has a `twin`: the
    key of a similar one that is proved, whose moves are tried first (Kawano's simulation).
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
        # For each ply, the moves being worked on, their costs, and what is added to those.
        self._points = native.zeros(c.SOLVER_WIDTH * c.MOST_PLIES)
        self._costs = native.zeros(c.SOLVER_WIDTH * c.MOST_PLIES)
        self._penalties = native.zeros(c.SOLVER_WIDTH * c.MOST_PLIES)
        self._most = self._salt = 0
        self.move = c.NO_POINT  # The first move of the last win, or its longest defence.

    def solve(self, plies: int, attacking: bool, twin: int = 0) -> int:
        """Return the length of a win within `plies`, for the side to move if it is `attacking`.

        Otherwise the win is against that side. Return NO_WIN if nothing is left to try, and
        TOO_DEEP if the budget is spent first.
        """
        self._most, self.move = min(plies, c.LONGEST_PROOF), c.NO_POINT
        self._salt = c.SOLVER_SALT + (self.board.side if attacking else self.board.side ^ 1)
        thread = native.release_gil()
        limit = c.HOPELESS - 1
        answer = self._attack(limit, 0, twin) if attacking else self._defend(limit, 0, twin)
        native.take_gil(thread)
        self.budget.raise_any_error()
        return -answer if answer < 0 else c.TOO_DEEP if self.budget.is_spent else c.NO_WIN

    def proved(self) -> int:
        """Return the plies to a five if the hash table holds a proof, and else 0.

        They are negative if the five is the opponent's.
        """
        for loses in range(2):
            self._salt = c.SOLVER_SALT + (self.board.side ^ loses)
            if self.table.probe(self._proof_key(self.board.key)):
                return self.table.score if loses else -self.table.score
        return 0

    def line(self) -> list[int]:
        """Return the moves of the last win, as far as the hash table has them."""
        line: list[int] = []
        point = self.move
        while self.board.is_empty(point):
            line.append(point)
            self.board.play(point)
            is_known = self.table.probe(self._proof_key(self.board.key))
            point = self.table.move if is_known else c.NO_POINT
        for _ in line:
            self.board.undo()
        return line

    def _attack(self, limit: int, ply: int, twin: int) -> int:
        """Search an OR node, with the attacker to move, until it is proved or passes `limit`."""
        # 1. End where the counts of threats, or the table, have the answer.
        left, began = self._most - ply, self.budget.nodes
        settled = self.judge.plies_to_five(True)
        if 0 < settled <= left and (ply or settled == 1):
            if not ply:
                self.move = self.board.find(self.board.side, c.MAKES_FIVE)
            return -settled
        if self.budget.spend() or settled < 0 or left < 3 or not self.board.empties:
            return c.HOPELESS
        known = self._known(self.board.key, ply)
        if known < 0 and not ply:
            self.move = self.table.move
        if (known < 0 and (ply or self.move)) or known > limit:
            return known

        # 2. In a new position, try the fours, and then simulation: what won in its twin.
        pressure = self.judge.pressure()
        if not known and pressure != c.FORCED:
            if ply and 0 < (found := self.fours.win(left)) <= left:
                return self._conclude(-found, self.fours.move, ply, began)
            if point := self._winning_move(twin):
                answer = self._after_attack(point, 0, ply, twin)
                if answer < 0:
                    return self._conclude(answer - 1, point, ply, began)

        # 3. Heuristic initialisation (df-pn+): the better the value, the cheaper the proof.
        estimate = 0 if pressure == c.FORCED else self._estimate(pressure)
        if not known and estimate > limit:
            return self._conclude(estimate, c.NO_POINT, ply, began)

        # 4. Work on the cheapest attack until it costs clearly more than the next. That margin
        # (the 1 + epsilon trick) saves switching back and forth.
        first = ply * c.SOLVER_WIDTH
        end = first + self._list_attacks(ply, pressure, estimate)
        while end > first and not self.budget.is_spent:
            best, second = first, c.HOPELESS
            for index in range(first + 1, end):
                second = min(second, max(self._costs[index], self._costs[best]))
                if self._costs[index] < self._costs[best]:
                    best = index
            cost, point, penalty = self._costs[best], self._points[best], self._penalties[best]
            if cost < 0 or cost > limit:
                return self._conclude(cost - 1 if cost < 0 else cost, point, ply, began)
            within = min(limit, second + c.SOLVER_PATIENCE) - penalty
            cost = self._after_attack(point, max(within, 0), ply, twin)
            self._costs[best] = cost if cost < 0 else min(cost + penalty, c.HOPELESS)
        return self._conclude(c.HOPELESS, c.NO_POINT, ply, began)

    def _defend(self, limit: int, ply: int, twin: int) -> int:
        """Search an AND node, with the defender to move, until it is proved or passes `limit`."""
        # 5. What is not listed loses to the threat that stands.
        began, pressure = self.budget.nodes, self.judge.pressure()
        settled = self.judge.plies_to_five(False)
        longest, longest_move = 4 if pressure == c.THREATENED else 2, c.NO_POINT
        if self.budget.spend() or settled > 0 or longest > self._most - ply:
            return c.HOPELESS
        if settled or not self.board.empties:
            return settled or c.HOPELESS
        if (known := self._known(self.board.key, ply)) < 0:
            self.move = self.table.move
            return known

        # 6. Without a three or a four to answer, any point may be a defence. A pass shows the
        # threat. If that is no win by fours, the proof will be large.
        first = end = ply * c.SOLVER_WIDTH
        sibling, penalty = 0, 0
        if pressure < c.THREATENED:
            self._points[end], self._costs[end] = c.NO_POINT, 0
            end += 1
        self.moves.list_replies(ply, pressure, c.NOTHING)
        chosen, within, listed = first, 0, 0
        while not self.budget.is_spent:
            # 7. Search one defence. If it is refuted, its proof is a twin for the next.
            if chosen < end:
                point = self._points[chosen]
                cost = self._costs[chosen] = self._after_defence(point, within, ply, twin, sibling)
                if point == c.NO_POINT and not within:
                    penalty = c.COST_OF_A_THREAT if cost < 0 else c.COST_OF_A_QUIET_MOVE
                if cost < 0:
                    if 1 - cost > longest and (point or self.board.has_fouls):
                        longest, longest_move = 1 - cost, point
                    if pressure == c.THREATENED or point == c.NO_POINT:
                        sibling = self.board.key ^ self.board.key_change(point)
                    end -= 1
                    self._points[chosen], self._costs[chosen] = self._points[end], self._costs[end]

            # 8. Dynamic widening: only the likeliest few are open, as the rest may never be needed.
            chosen, total = first, 0
            for index in range(first, end):
                total = self._sum(total, self._costs[index]) if total else self._costs[index]
                if self._costs[index] > self._costs[chosen]:
                    chosen = index
            if end > first and total + penalty > limit:
                return self._conclude(min(total + penalty, c.HOPELESS), c.NO_POINT, ply, began)
            point = self._next_defence(ply, pressure, end, listed)
            if point != c.NO_POINT:
                self._points[end], chosen, within = point, end, 0
                end += 1
                listed += 1
            elif end == first:
                return self._conclude(-longest, longest_move, ply, began)
            else:
                within = limit - penalty - (total - self._costs[chosen])
        return c.HOPELESS

    def _list_attacks(self, ply: int, pressure: int, estimate: int) -> int:
        """List this ply's attacks with their costs, and return how many there are.

        One that has not been tried costs more the less likely the policy finds it.
        """
        self.moves.list_replies(ply, pressure, c.MAKES_TWO)
        first, count, quiet, likeliest = ply * c.SOLVER_WIDTH, 0, 0, -c.WIN
        believed = self._winning_move(0)
        while count < c.SOLVER_WIDTH and (point := self.moves.pick(ply)):
            likeliest = max(likeliest, self.moves.score)
            gap = likeliest - self.moves.score
            if point == believed:
                gap = 0
            elif self.board.threat(self.board.side, point) >= c.MAKES_THREE:
                gap = min(gap, c.MOST_GAP_OF_A_THREAT)
            else:
                quiet += 1
                if quiet > (c.QUIET_ATTACKS if ply else c.FIRST_QUIET_ATTACKS):
                    continue
            if not self.judge.is_foul(point):
                self._points[first + count], self._costs[first + count] = point, gap
                self.table.prefetch(self.board.key ^ self.board.key_change(point))
                count += 1
        for index in range(first, first + count):
            gap = self._costs[index]
            self._penalties[index] = gap * c.GAP_WHEN_TRIED // 16 + c.COST_OF_A_MOVE
            cost = self._known(self.board.key ^ self.board.key_change(self._points[index]), ply + 1)
            if cost > 0:
                cost = min(cost + self._penalties[index], c.HOPELESS)
            self._costs[index] = cost or estimate + gap * c.GAP_WHEN_UNTRIED // 16
        return count

    def _next_defence(self, ply: int, pressure: int, end: int, listed: int) -> int:
        """Return another defence to work on, or NO_POINT if none is left or enough are open."""
        first = ply * c.SOLVER_WIDTH
        awaits_twin = end > first and self._points[first] == c.NO_POINT
        if (listed if awaits_twin else end - first) >= c.OPEN_DEFENCES:
            return c.NO_POINT
        while point := self.moves.pick(ply):
            if not self.judge.is_foul(point):
                break
        return point

    def _after_attack(self, point: int, limit: int, ply: int, twin: int) -> int:
        """Return the answer for the position after the attacker plays this point."""
        # The block of a four that its twin did not have leaves the twin as it was.
        if self.judge.pressure() != c.FORCED or self._winning_move(twin) == point:
            twin ^= self.board.key_change(point)
        self.board.play(point)
        answer = self._defend(limit, ply + 1, twin)
        self.board.undo()
        return answer

    def _after_defence(self, point: int, limit: int, ply: int, twin: int, sibling: int) -> int:
        """Return the answer for the position after the defender plays this point."""
        change = self.board.key_change(point)
        known = self._known(self.board.key ^ change, ply + 1)
        if known < 0 or known > limit:
            return known
        if self.table.probe(self._proof_key(twin ^ change)):
            twin ^= change
        elif self.board.threat(self.board.side, point) >= c.MAKES_FOUR:
            twin = self.board.key  # After the block, the same defences should lose alike.
        else:
            twin = sibling
        self.board.play(point)
        answer = self._attack(limit, ply + 1, twin)
        self.board.undo()
        return answer

    def _winning_move(self, twin: int) -> int:
        """Return the move that won in the twin, or that the main search believes wins here.

        Return NO_POINT if there is none, or if it cannot be played.
        """
        is_known = self.table.probe(self._proof_key(twin)) or (
            self.table.probe(self.board.key) and self.table.score >= c.DECISIVE
        )
        point = self.table.move
        is_legal = is_known and self.board.is_empty(point) and not self.judge.is_foul(point)
        return point if is_legal else c.NO_POINT

    def _estimate(self, pressure: int) -> int:
        """Return a first cost for a new position: the lower its value, the higher the cost."""
        if self.table.probe(self.board.key) and self.table.score >= c.DECISIVE:
            return 1
        shortfall = max(c.SURE_VALUE - self.network.value(pressure), 0)
        return 1 + shortfall * c.COST_OF_SHORTFALL // c.SCORE_UNIT

    def _sum(self, cost: int, other: int) -> int:
        """Return roughly the cost of two proofs together: the logarithm of their numbers' sum."""
        nearness = max(c.SUM_REACH - max(cost - other, other - cost), 0)
        return max(cost, other) + nearness * nearness // (4 * c.SUM_REACH)

    def _known(self, key: int, ply: int) -> int:
        """Return the answer that the hash table has for this key, or 0."""
        if self.table.probe(self._proof_key(key)) and -self.table.score <= self._most - ply:
            return self.table.score
        return self.table.score if self.table.probe(self._cost_key(key, ply)) else 0

    def _conclude(self, answer: int, point: int, ply: int, began: int) -> int:
        """Store a node's answer in the hash table, and return it."""
        if answer >= 0 and self.budget.is_spent:
            return c.HOPELESS
        work = min(self.budget.nodes - began, c.MOST_WORK)
        if answer < 0:
            self.table.store(self._proof_key(self.board.key), point, answer, work + c.PLY, c.EXACT)
            self.move = point
        else:
            self.table.store(self._cost_key(self.board.key, ply), point, answer, work, c.EXACT)
        return answer

    def _proof_key(self, key: int) -> int:
        """Return the key under which a position's proof is stored."""
        return self.table.salted(key, self._salt)

    def _cost_key(self, key: int, ply: int) -> int:
        """Return the key for a position's cost, which holds only for the plies that are left."""
        left = c.MOST_PLIES if self._most == c.LONGEST_PROOF else self._most - ply + 1
        return self.table.salted(key, self._salt | left << 4)
