"""Questions to the search: the best moves, a forced win, and whether there is any defence."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import tanh
from random import Random
from threading import Event

from gomoku_app.ai.bot import MOST_THREADS, Limits
from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.defences import refute_moves
from gomoku_app.ai.search.proofs import Proof, ProofSearch, Verdict, Wins
from gomoku_app.ai.search.searcher import IS_COMPILED, Searcher, index_of, move_at
from gomoku_app.ai.search.team import Team
from gomoku_app.ai.search.verifier import ScoredLine
from gomoku_app.game import GomokuError, Move, Point, Position, Rules
from gomoku_app.game.position import MoveProblem

__all__ = ["Analyst", "Appraisal", "Proof", "Verdict", "Wins", "is_compiled"]

DEFAULT_MEMORY_MB = 32


def is_compiled() -> bool:
    """If not, the search gives the same answers some two thousand times more slowly."""
    return IS_COMPILED


@dataclass(frozen=True, slots=True)
class Appraisal:
    """All for the side to move."""

    move: Move
    score: int  # Within 6,000 of zero, unless the search sees the game decided.
    chance: float  # Of winning, from 0 to 1, with a draw as a half.
    line: tuple[Move, ...]  # The expected play, beginning with `move`. It may end before a five.
    win_in: int | None  # Plies to a proved five, at most; negative when it is the opponent's.

    @classmethod
    def of(cls, variation: ScoredLine) -> "Appraisal":
        score, line = variation.score, tuple(map(move_at, variation.line))
        win_in = (variation.plies if score > 0 else -variation.plies) or None
        return cls(line[0], score, 0.5 + tanh(score / c.SCORE_UNIT / 2) / 2, line, win_in)


class Analyst:
    """For one thread at a time. It remembers its work, so related positions go faster.

    Every question blocks, without the GIL, until it is answered, a limit is reached or `stop` is
    set. A limit of None is no limit. A finished game raises GomokuError.
    """

    def __init__(
        self,
        seed: int | None = None,
        memory_mb: float = DEFAULT_MEMORY_MB,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.rng, self.clock = Random(seed), clock
        self._memory_mb = memory_mb
        self._team: Team | None = None

    @property
    def nodes(self) -> int:
        """Searched so far under the present rules."""
        return self._team.leader.budget.nodes if self._team else 0

    def best_moves(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        count: int = 1,
        report: Callable[[list[Appraisal]], None] | None = None,
        barred: Iterable[Point] = (),
    ) -> list[Appraisal]:
        """Best first, and never none. Moves that ignore a four or an open three are left out."""
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        searcher.barred = list(map(index_of, barred))
        allowance.grant(searcher.budget)
        ties = self.rng.getrandbits(30)
        best: list[Appraisal] = []
        with self.helped(position, limits):
            for variations in searcher.deepen(max(count, 1)):
                ranked = sorted(variations, key=lambda found: (-found.score, found.line[0] ^ ties))
                best = [Appraisal.of(variation) for variation in ranked]
                if report:
                    report(best)
        return best

    def chance(self, position: Position, limits: Limits, stop: Event) -> float:
        return self.best_moves(position, limits, stop)[0].chance

    def find_win(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        kind: Wins = Wins.ALL,
        max_plies: int | None = None,
    ) -> Proof:
        """A win for the side to move. Only a win by fours or threats can have `max_plies`."""
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        return ProofSearch(searcher, allowance, searcher.board.side, kind, max_plies).run()

    def defend(self, position: Position, limits: Limits, stop: Event) -> Proof:
        """WIN, with a negative `win_in`, if every move of the side to move loses by force."""
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        return ProofSearch(searcher, allowance, searcher.board.side ^ 1).run()

    def losses(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        report: Callable[[dict[Move, int]], bool] = lambda losses: True,
    ) -> dict[Move, int]:
        """For each legal point, likeliest first: the plies within which it is proved to lose, or 0.

        `report` is given the answer as it grows, and returns whether to go on.
        """
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        for found in refute_moves(searcher, allowance):
            losses = {move_at(point): plies for point, plies in found.items()}
            if not report(losses):
                break
        return losses

    def searcher_at(self, position: Position) -> Searcher:
        if position.outcome:
            raise GomokuError(MoveProblem.GAME_OVER)
        searcher = self._team_for(position.rules).leader
        searcher.load(position)
        return searcher

    def helped(self, position: Position, limits: Limits) -> AbstractContextManager[None]:
        """Meanwhile, any more threads that the limits allow search the position too."""
        threads = min(limits.threads, MOST_THREADS) if limits.nodes is None else 1
        return self._team_for(position.rules).helping(position, threads)

    def _team_for(self, rules: Rules) -> Team:
        if self._team is None or self._team.leader.rules != rules:
            self._team = None  # Free one hash table before making the next.
            self._team = Team(Searcher(rules, self._memory_mb))
        return self._team
