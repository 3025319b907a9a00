"""Questions to the search: the best moves, a forced win, and whether there is any defence."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import tanh
from random import Random
from threading import Event

from gomoku_app.ai.bot import MOST_THREADS, Limits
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
# A score this much higher multiplies the odds of winning by e. tools/benchmarks/chances.py fits it.
CHANCE_UNIT = 200


def chance_of(score: float) -> float:
    """Return the expected result between equal players, from 0 to 1, for a score of the search."""
    return 0.5 + tanh(score / CHANCE_UNIT / 2) / 2


def is_compiled() -> bool:
    """Tell whether the search is compiled.

    If not, it gives the same answers some two thousand times more slowly.
    """
    return IS_COMPILED


@dataclass(frozen=True, slots=True)
class Appraisal:
    """A move with the search's opinion of it, for the side to move."""

    move: Move
    score: int  # Within 6,000 of zero, unless the search sees the game decided.
    chance: float  # Of winning, from 0 to 1, with a draw as a half.
    line: tuple[Move, ...]  # The expected play, beginning with `move`. It may end before a five.
    win_in: int | None  # Plies to a proved five, at most; negative when it is the opponent's.

    @classmethod
    def of(cls, variation: ScoredLine) -> "Appraisal":
        """Convert a line from the search's indexes and scores to moves and chances."""
        score, line = variation.score, tuple(map(move_at, variation.line))
        win_in = (variation.plies if score > 0 else -variation.plies) or None
        return cls(line[0], score, chance_of(score), line, win_in)


class Analyst:
    """Answers questions about positions with the search, for one thread at a time.

    It keeps its hash table, so related positions go faster. Every question blocks, without the GIL,
    until it is answered, a limit is reached or `stop` is set. A limit of None is no limit. A
    finished game raises GomokuError.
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
        """The number of nodes searched since the rules last changed."""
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
        """Return the best `count` moves, best first, and `report` them after each depth.

        There is always at least one. The `barred` points are left out, and so are moves that ignore
        a four or an open three.
        """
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
        """Return the expected score of the side to move, from 0 to 1."""
        return self.best_moves(position, limits, stop)[0].chance

    def find_win(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        kind: Wins = Wins.ALL,
        max_plies: int | None = None,
    ) -> Proof:
        """Look for a forced win of this `kind` for the side to move.

        `max_plies` applies only to a win by fours or by threats.
        """
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        return ProofSearch(searcher, allowance, searcher.board.side, kind, max_plies).run()

    def defend(self, position: Position, limits: Limits, stop: Event) -> Proof:
        """Look for a forced win against the side to move.

        If every move loses, the verdict is WIN and `win_in` is negative.
        """
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        return ProofSearch(searcher, allowance, searcher.board.side ^ 1).run()

    def losses(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        report: Callable[[dict[Move, int]], bool] = lambda losses: True,
    ) -> dict[Move, int]:
        """Return for each legal point the plies within which it is proved to lose, or else 0.

        The likeliest points come first. `report` is given the answer as it grows, and returns
        whether to go on.
        """
        allowance, searcher = Allowance(limits, stop, self.clock), self.searcher_at(position)
        for found in refute_moves(searcher, allowance):
            losses = {move_at(point): plies for point, plies in found.items()}
            if not report(losses):
                break
        return losses

    def searcher_at(self, position: Position) -> Searcher:
        """Return this analyst's searcher, with the position set up on its board."""
        if position.outcome:
            raise GomokuError(MoveProblem.GAME_OVER)
        searcher = self._team_for(position.rules).leader
        searcher.load(position)
        return searcher

    def helped(self, position: Position, limits: Limits) -> AbstractContextManager[None]:
        """Return a context in which as many more threads as the limits allow help to search."""
        threads = min(limits.threads, MOST_THREADS) if limits.nodes is None else 1
        return self._team_for(position.rules).helping(position, threads)

    def _team_for(self, rules: Rules) -> Team:
        """Return the searcher and its helpers, made anew if the rules have changed."""
        if self._team is None or self._team.leader.rules != rules:
            self._team = None  # Free one hash table before making the next.
            self._team = Team(Searcher(rules, self._memory_mb))
        return self._team
