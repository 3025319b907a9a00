"""The levels that search."""

from dataclasses import dataclass
from threading import Event

from gomoku_app.ai.analysis import Analyst, Appraisal
from gomoku_app.ai.bot import Decision, Limits
from gomoku_app.ai.naming import name_move
from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.searcher import DEEPEST, Searcher, index_of
from gomoku_app.ai.search.verifier import ScoredLine
from gomoku_app.game import Position, Rules
from gomoku_app.game.threats import Outlook

_NODES_FOR_A_FORCED_MOVE = 500  # Enough to say what follows.
_SECONDS_TO_FINISH = 0.005  # The search notices late that its time is up.
_SECONDS_TO_PONDER = 30  # Then it rests, so that a game left open does not keep a core busy.
_OPENING_STONES = 3
_OPENING_CHOICES = 4
_OPENING_SLACK = 30


@dataclass(frozen=True, slots=True)
class Style:
    limits: Limits
    plies: int = DEEPEST
    sight: int = c.MOST_PLIES  # The longest win by fours that it sees past those plies.
    choices: int = 1  # It draws its move from this many of the best,
    slack: int = 0  # among those that score within this of the very best.


@dataclass(frozen=True, slots=True)
class Thinker:
    """A five, or else a block, is all that the search considers when there is one."""

    style: Style
    analyst: Analyst

    def supports(self, rules: Rules) -> bool:
        return True

    def decide(self, position: Position, limits: Limits, stop: Event) -> Decision:
        limits = self._limits(limits)
        allowance = Allowance(limits, stop, self.analyst.clock)
        searcher = self.analyst.searcher_at(position)
        outlook = Outlook(position)  # Now, so that little is left to do once it is stopped.
        with self.analyst.helped(position, limits):
            chosen = Appraisal.of(self._choose(position, searcher, allowance))
        reason, stones = name_move(outlook, chosen.move, chosen.win_in)
        return Decision(chosen.move, reason, stones, chosen.score, chosen.line, chosen.win_in)

    def ponder(self, position: Position, threads: int, stop: Event) -> None:
        """What it learns stays in the hash table. A level that counts nodes must play alike."""
        if self.style.limits.nodes is None and not position.outcome:
            self.analyst.best_moves(position, Limits(_SECONDS_TO_PONDER, threads=threads), stop)

    def _limits(self, asked: Limits) -> Limits:
        """Nodes without seconds are not timed, so that they repeat exactly."""
        own = self.style.limits if asked.nodes is None else asked
        seconds = own.seconds if asked.seconds is None else asked.seconds
        seconds = seconds and max(seconds - _SECONDS_TO_FINISH, seconds / 2)
        return Limits(seconds, own.nodes, asked.threads)

    def _choose(self, position: Position, searcher: Searcher, allowance: Allowance) -> ScoredLine:
        stones = position.stones.placed
        is_small = searcher.board.empties <= c.FEW_POINTS
        if not stones and not is_small:
            return ScoredLine(0, [index_of(position.rules.centre)])
        choices, slack = self.style.choices, self.style.slack
        if stones < _OPENING_STONES:
            choices = max(choices, _OPENING_CHOICES)
            slack = max(slack, 0 if is_small else _OPENING_SLACK)
        found = self._think(searcher, allowance, choices)
        if abs(found[0].score) >= c.DECISIVE:
            slack = 0
        return self.analyst.rng.choice([v for v in found if v.score >= found[0].score - slack])

    def _think(self, searcher: Searcher, allowance: Allowance, choices: int) -> list[ScoredLine]:
        if len(searcher.candidates()) > 1:
            allowance.grant(searcher.budget)
        else:
            allowance.grant(searcher.budget, _NODES_FOR_A_FORCED_MOVE)
        searcher.alphabeta.sight = self.style.sight
        found: list[ScoredLine] = []
        for found in searcher.deepen(choices, self.style.plies):
            # When every other move is proved to lose, more thought changes nothing.
            if choices == searcher.alphabeta.playable == 1 and abs(found[0].score) < c.DECISIVE:
                break
        return sorted(found, key=lambda variation: -variation.score)
