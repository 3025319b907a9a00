"""Finds a forced win as a whole line of play, or says which kinds of win are ruled out."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.searcher import Searcher, move_at
from gomoku_app.game import Move

_LEAST_PORTION = 5_000
_PROVER_SHARE = 8  # It gets one node in this many, so the verdict is much as `deepen` gives alone.
_NODES_TO_SHORTEN = 100_000
_NODES_TO_PLAY_OUT = 50_000  # Past the limits if need be: a proof in hand is never thrown away.


class Wins(IntEnum):
    """The kinds of forced win. Each includes those before it."""

    NONE = auto()
    BY_FOURS = auto()  # VCF.
    BY_THREATS = auto()  # VCT: by fours and open threes.
    ALL = auto()


class Verdict(StrEnum):
    WIN = auto()  # For the attacker, whichever side was asked about.
    NONE = auto()  # No win of the kind asked for, or at least none by threats.
    UNKNOWN = auto()  # The limits ran out.


@dataclass(frozen=True, slots=True)
class Proof:
    """What a search for a forced win found."""

    verdict: Verdict
    win_in: int | None = None  # Plies to the five at most; negative when it is the opponent's.
    line: tuple[Move, ...] = ()  # Down to the five, against the longest defence.
    is_shortest: bool = False  # No win by threats is quicker, and the line is `win_in` long.
    ruled_out: Wins = Wins.NONE


@dataclass(slots=True)
class ProofSearch:
    """One search for a forced win by the attacker, who may or may not be the side to move.

    The verdict is that of `Searcher.deepen`, which also plays and analyses. Beside it runs the
    prover, which finds the shortest win by threats, or shows that there is none.
    """

    searcher: Searcher
    allowance: Allowance
    attacker: int
    wanted: Wins = Wins.ALL
    max_plies: int | None = None  # Not with Wins.ALL.
    _ruled_out: Wins = Wins.NONE

    def run(self) -> Proof:
        self.allowance.grant(self.searcher.budget)
        if self.wanted is Wins.ALL:
            plies, is_shortest = self._any_win()
        else:
            plies, is_shortest = self._shortest(self.wanted, self.max_plies)[0], True
            self._ruled_out = self.wanted if plies == c.NO_WIN else Wins.NONE
        if plies > 0:
            return self._play_out(plies, is_shortest)
        is_settled = self._ruled_out >= min(self.wanted, Wins.BY_THREATS)
        return Proof(Verdict.NONE if is_settled else Verdict.UNKNOWN, ruled_out=self._ruled_out)

    @property
    def _is_attacking(self) -> bool:
        return self.searcher.board.side == self.attacker

    def _any_win(self) -> tuple[int, bool]:
        """Look for a win of any kind. Return its plies or 0, and whether it is the shortest."""
        budget, plies = self.searcher.budget, 0
        began = budget.nodes
        for (best,) in self.searcher.deepen():
            if best.plies and (best.score > 0) != self._is_attacking:
                self._ruled_out = Wins.ALL  # The attacker loses.
                return 0, False
            if plies := best.plies:
                continue
            portion = _LEAST_PORTION + (budget.nodes - began) // _PROVER_SHARE
            if shortest := self._try_threats(portion, None):
                return shortest, True
            began = budget.nodes
        if plies and (shortest := self._try_threats(_NODES_TO_SHORTEN, plies)):
            return shortest, True
        return plies, False

    def _try_threats(self, nodes: int, most: int | None) -> int:
        """Return the plies of the shortest win by threats, or 0, and note what is ruled out."""
        budget, plies = self.searcher.budget, 0
        budget.narrow(nodes)
        if self._ruled_out < Wins.BY_THREATS:
            plies, _ = self._shortest(Wins.BY_THREATS, most)
            self._ruled_out = Wins.BY_THREATS if plies == c.NO_WIN else self._ruled_out
        budget.widen()
        budget.narrow(nodes // 2)
        if self._ruled_out < Wins.BY_FOURS and self._shortest(Wins.BY_FOURS, most)[0] == c.NO_WIN:
            self._ruled_out = Wins.BY_FOURS
        budget.widen()
        return max(plies, 0)

    def _shortest(self, kind: Wins, most: int | None) -> tuple[int, int]:
        """Run the prover with ever more plies, up to `most`, until it has an answer.

        Return that answer, and the move that wins soonest or loses last.
        """
        prover, board = self.searcher.prover, self.searcher.board
        # Under Renju the defender's last move may have to be a pass.
        wanted = board.empties + 1 if most is None else most
        move = c.NO_POINT
        for plies in range(1 if self._is_attacking else 2, min(wanted, c.LONGEST_PROOF) + 1, 2):
            answer = prover.prove(plies, self._is_attacking, kind is Wins.BY_FOURS)
            if self._is_attacking or answer == c.TOO_DEEP:
                move = prover.move
            if answer != c.TOO_DEEP or self.searcher.budget.is_spent:
                return answer, move
        return (c.NO_WIN if wanted <= c.LONGEST_PROOF else c.TOO_DEEP), move

    def _play_out(self, plies: int, is_shortest: bool) -> Proof:
        """Return the proof of a win, with its line played out to the five if time allows."""
        searcher, left, sign = self.searcher, plies, 1 if self._is_attacking else -1
        line: list[int] = []
        while left > 0:
            left, move = self._next_move(left, is_shortest)
            if left > 0:
                line.append(move)
                searcher.board.play(move)
                left -= 1
        for _ in line:
            searcher.board.undo()
        is_shortest = is_shortest and len(line) == plies
        return Proof(Verdict.WIN, sign * plies, tuple(map(move_at, line)), is_shortest)

    def _next_move(self, most: int, is_shortest: bool) -> tuple[int, int]:
        """Return the plies left in a proved win, and the next move of its line."""
        searcher = self.searcher
        plies, move = c.TOO_DEEP, c.NO_POINT
        if is_shortest:
            searcher.budget.allow(_NODES_TO_PLAY_OUT)
            plies, move = self._shortest(min(self.wanted, Wins.BY_THREATS), most)
        if plies <= 0:
            searcher.budget.allow(_NODES_TO_PLAY_OUT)
            plies, move = searcher.solver.solve(most, self._is_attacking), searcher.solver.move
        if move == c.NO_POINT and plies > 0:
            # A defender that loses as soon whatever it does, or that does best to pass.
            is_pass = searcher.board.has_fouls and searcher.judge.pressure() < c.THREATENED
            move = c.NO_POINT if is_pass and plies > 2 else searcher.last_stand()
        return plies, move
