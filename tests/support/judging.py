"""Checks of the coach's claims that rest on the rules alone. The search only suggests moves."""

from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.coach.adviser import Adviser
from gomoku_app.game import PASS, GomokuError, Position
from gomoku_app.game.lines import winning_gaps
from gomoku_app.game.points import DIRECTIONS


def adviser(nodes=20_000):
    return Adviser(Analyst(seed=0, memory_mb=4), nodes, Event())


def fives_through(stones, point, ways=DIRECTIONS):
    """Where one more stone wins together with the one on `point`."""
    colour = stones[point]
    goal = stones.rules.goal(colour)
    return {
        point.step(way, gap - goal.connect)
        for way in ways
        for gap in winning_gaps(stones.line(point, way, colour), goal)
    }


def all_fives(stones, colour):
    return {five for stone in stones.of(colour) for five in fives_through(stones, stone)}


class Sceptic:
    """Tries every legal defence. Not for Caro, where a five can be stopped from afar."""

    def __init__(self):
        self._adviser = adviser(2_000_000)

    def wins(self, position, plies):
        """Whether the side to move makes five within `plies`, whatever the other does."""
        if position.outcome or plies < 1:
            return False
        if all_fives(position.stones, position.to_move):
            return True
        line = self._suggestion(position, plies) or self._quiet_suggestion(position, plies)
        return bool(line) and self.loses(position.play(line[0]), plies - 1)

    def loses(self, position, plies):
        stones, defender = position.stones, position.to_move
        if position.outcome:
            return position.outcome.winner is defender.other
        if plies < 2 or all_fives(stones, defender):
            return False
        if fives := all_fives(stones, defender.other):
            blocks = (five for five in fives if not position.foul(five))
            return all(self.wins(position.play(block), plies - 1) for block in blocks)
        # Most replies fall to the same fours as a pass does, which is quick to confirm.
        fours = self._suggestion(Position(stones, defender.other), plies - 1, fours_only=True)
        replies = position.legal_points() + [PASS] * position.rules.allows_passing
        for reply in replies:
            after = position.play(reply)
            if not _fours_win(after, reply, fours[::2]) and not self.wins(after, plies - 1):
                return False
        return True

    def _quiet_suggestion(self, position, plies):
        proof = self._adviser.win(position, share=0.05)
        return proof.line if proof.verdict is Verdict.WIN and proof.win_in <= plies else ()

    def _suggestion(self, position, plies, fours_only=False):
        asked, kind = self._adviser, Wins.BY_FOURS if fours_only else Wins.BY_THREATS
        proof = asked.analyst.find_win(position, Limits(nodes=asked.nodes), asked.stop, kind, plies)
        return proof.line if proof.verdict is Verdict.WIN and proof.win_in <= plies else ()


def _fours_win(position, reply, fours):
    """`reply` is the defender's last move. Before it, the defender had no four."""
    for move in fours:
        against = set() if reply is PASS else fives_through(position.stones, reply)
        try:
            position = position.play(move)
        except GomokuError:
            return False
        if position.outcome:
            return position.outcome.winner is not None
        fives = fives_through(position.stones, move)
        if against - {move} or not fives:
            return False
        reply = min(fives)
        if len(fives) > 1 or position.foul(reply):
            return move != fours[-1]  # The five itself is one more move.
        if (position := position.play(reply)).outcome:
            return False
    return False
