"""Forced wins as whole lines, from the prover and, for the long ones, from the main search."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.searcher import Searcher, move_at
from gomoku_app.game import Move

_FIRST_PORTION = 20_000
_PORTIONS_TO_SHORTEN = 3
_LONGEST = c.MOST_PLIES - 2


class Verdict(StrEnum):
    WIN = auto()  # For the attacker, whichever side was asked about.
    NONE = auto()  # No win by continuous threats.
    UNKNOWN = auto()  # The limits ran out.


@dataclass(frozen=True, slots=True)
class Proof:
    verdict: Verdict
    win_in: int | None = None  # Plies to the five at most; negative when it is the opponent's.
    line: tuple[Move, ...] = ()  # Down to the five, against the longest defence.
    is_shortest: bool = False  # No win by threats is quicker, and the line is `win_in` long.


@dataclass(frozen=True, slots=True)
class ProofSearch:
    """Whether the attacker wins in the searcher's position. Either side may be to move."""

    searcher: Searcher
    allowance: Allowance
    attacker: int
    fours_only: bool = False
    max_plies: int | None = None

    def run(self) -> Proof:
        """The two take turns, with twice the nodes each time. The hash table keeps their work."""
        proof, portion, shortenings = Proof(Verdict.UNKNOWN), _FIRST_PORTION, 0
        budget = self.searcher.budget
        while shortenings < _PORTIONS_TO_SHORTEN and self.allowance.grant(budget, portion):
            plies, _ = self._shortest()
            if plies == c.NO_WIN:
                return Proof(Verdict.NONE) if proof.win_in is None else proof
            if plies > 0:
                return self._play_out(plies, is_shortest=True) or proof
            if not budget.is_spent:
                break  # It lies deeper than the prover goes.
            if proof.win_in:
                shortenings += 1
            elif not self.fours_only and self.allowance.grant(budget, portion):
                plies, _ = self._searched()
                if 0 < plies <= (self.max_plies or _LONGEST):
                    proof = self._play_out(plies, is_shortest=False) or proof
            portion *= 2
        return proof

    @property
    def _is_attacking(self) -> bool:
        return self.searcher.board.side == self.attacker

    def _shortest(self) -> tuple[int, int]:
        """The prover's answer, and the move that wins soonest or loses last."""
        prover, board = self.searcher.prover, self.searcher.board
        # Under Renju the defender's last move may have to be a pass.
        wanted = board.empties + 1 if self.max_plies is None else self.max_plies
        move = c.NO_POINT
        for plies in range(1 if self._is_attacking else 2, min(wanted, _LONGEST) + 1, 2):
            answer = prover.prove(plies, self._is_attacking, self.fours_only)
            if self._is_attacking or answer == c.TOO_DEEP:
                move = prover.move
            if answer != c.TOO_DEEP or self.searcher.budget.is_spent:
                return answer, move
        return (c.NO_WIN if wanted <= _LONGEST else c.TOO_DEEP), move

    def _searched(self) -> tuple[int, int]:
        """The same from the main search, which can only prove that there is a win."""
        for (best,) in self.searcher.deepen():
            score = best.score if self._is_attacking else -best.score
            if score >= c.PROVED:
                return c.WIN - score, best.line[0]
        return c.TOO_DEEP, c.NO_POINT

    def _play_out(self, plies: int, is_shortest: bool) -> Proof | None:
        """Play a proved win to its five. None if the limits run out first."""
        searcher, left = self.searcher, plies
        line: list[int] = []
        while left > 1 or not self._is_attacking:
            left, move = self._next_move(left, is_shortest)
            if left <= 0:
                break
            line.append(move)
            searcher.board.play(move)
            left -= 1
        five = searcher.candidates()[:1] if left == 1 else []
        for _ in line:
            searcher.board.undo()
        moves = tuple(map(move_at, line + five))
        plies = max(plies, len(moves))  # The main search may find a longer way the second time.
        if not five or plies > (self.max_plies or plies):
            return None
        return Proof(Verdict.WIN, plies if self._is_attacking else -plies, moves, is_shortest)

    def _next_move(self, most: int, is_shortest: bool) -> tuple[int, int]:
        budget = self.searcher.budget
        if is_shortest:
            self.allowance.grant(budget)
        else:
            self.allowance.grant(budget, _FIRST_PORTION // 10)
        plies, move = self._shortest()
        if not 0 < plies <= most and not is_shortest and self.allowance.grant(budget):
            plies, move = self._searched()
        if move == c.NO_POINT and plies > 0:
            # A defender that loses as soon whatever it does, or that does best to pass.
            is_pass = (
                self.searcher.board.has_fouls and self.searcher.judge.pressure() < c.THREATENED
            )
            move = c.NO_POINT if is_pass and plies > 2 else self.searcher.last_stand()
        return plies, move
