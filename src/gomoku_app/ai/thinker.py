"""The bots of levels 10 to 20, which choose their moves by search."""

from dataclasses import dataclass, replace
from threading import Event

from gomoku_app.ai.analysis import Analyst, Appraisal
from gomoku_app.ai.bot import Decision, Limits
from gomoku_app.ai.naming import name_move
from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.allowance import Allowance
from gomoku_app.ai.search.searcher import DEEPEST, Searcher, index_of
from gomoku_app.ai.search.verifier import ScoredLine
from gomoku_app.game import Colour, Position, Rules
from gomoku_app.game.threats import Outlook

_NODES_FOR_A_FORCED_MOVE = 500  # Enough to say what follows.
_SECONDS_TO_FINISH = 0.005  # The search notices late that its time is up.
_SECONDS_TO_PONDER = 30  # Then it rests, so that a game left open does not keep a core busy.
# While there are fewer stones than this, it varies its moves. A timed search varies by itself.
_VARIED_STONES, _VARIED_STONES_WHEN_TIMED = 8, 3
_OPENING_CHOICES = 4
_OPENING_SLACK = 40
_CLOSE_STONES = 4  # While there are fewer, it stays within _CLOSE of a stone, as people do.
_CLOSE = 2


@dataclass(frozen=True, slots=True)
class Style:
    """What holds a level below full strength: its limits, its depth and its random choice."""

    limits: Limits
    plies: int = DEEPEST
    sight: int = c.MOST_PLIES  # The longest win by fours that it sees past those plies.
    choices: int = 1  # It draws its move from this many of the best,
    slack: int = 0  # among those that score within this of the very best.


@dataclass(frozen=True, slots=True)
class Thinker:
    """A bot that searches in a given style. No style misses a five, or the block of one."""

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

    def chance(self, position: Position, limits: Limits, stop: Event) -> float:
        """Return the expected score of the side to move, as this level judges it.

        `limits` can only shorten its usual thought.
        """
        own = self.style.limits.nodes
        limits = self._limits(
            replace(limits, nodes=min(own, limits.nodes or own)) if own else limits
        )
        allowance = Allowance(limits, stop, self.analyst.clock)
        return Appraisal.of(self._think(self.analyst.searcher_at(position), allowance, 1)[0]).chance

    def ponder(self, position: Position, threads: int, stop: Event) -> None:
        """Search on the opponent's time, to fill the hash table.

        A level that counts nodes does not, as it must play alike however long the opponent takes.
        """
        if self.style.limits.nodes is None and not position.outcome:
            self.analyst.best_moves(position, Limits(_SECONDS_TO_PONDER, threads=threads), stop)

    def _limits(self, asked: Limits) -> Limits:
        """Return the limits that were asked for, completed by the level's own.

        A limit of nodes alone gets no time limit, so that the search repeats exactly.
        """
        own = self.style.limits if asked.nodes is None else asked
        seconds = own.seconds if asked.seconds is None else asked.seconds
        seconds = seconds and max(seconds - _SECONDS_TO_FINISH, seconds / 2)
        return Limits(seconds, own.nodes, asked.threads)

    def _choose(self, position: Position, searcher: Searcher, allowance: Allowance) -> ScoredLine:
        """Search, and draw a move at random from those that are close enough to the best."""
        stones = position.stones.placed
        is_small = searcher.board.empties <= c.FEW_POINTS
        if not stones and not is_small:
            return ScoredLine(0, [index_of(position.rules.centre)])
        choices, slack = self.style.choices, self.style.slack
        if stones < (_VARIED_STONES if self.style.limits.nodes else _VARIED_STONES_WHEN_TIMED):
            choices = max(choices, _OPENING_CHOICES)
            slack = max(slack, 0 if is_small else _OPENING_SLACK)
        if stones < _CLOSE_STONES and position.rules.connect >= 5 and not searcher.judge.pressure():
            searcher.barred = _far_points(position)
        found = self._think(searcher, allowance, choices)
        if abs(found[0].score) >= c.DECISIVE:
            slack = 0
        return self.analyst.rng.choice([v for v in found if v.score >= found[0].score - slack])

    def _think(self, searcher: Searcher, allowance: Allowance, choices: int) -> list[ScoredLine]:
        """Search within the allowance, and return the best `choices` moves, best first."""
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


def _far_points(position: Position) -> list[int]:
    """Return the points too far from the stones for an early move.

    Stones at the very edge are not worth following, so the centre's neighbours are then allowed
    too.
    """
    rules, placed = position.rules, [p for colour in Colour for p in position.stones.of(colour)]
    inner = range(_CLOSE, rules.width - _CLOSE), range(_CLOSE, rules.height - _CLOSE)
    if not any(stone.column in inner[0] and stone.row in inner[1] for stone in placed):
        placed.append(rules.centre)
    return [index_of(p) for p in rules.points() if min(map(p.distance, placed)) > _CLOSE]
