"""What the analysis board asks of an engine, and our own search's way of answering."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import NamedTuple, Protocol

from gomoku_app.ai.analysis import Analyst, Appraisal
from gomoku_app.ai.bot import Limits
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.game.symmetry import symmetries


class Candidate(NamedTuple):
    """A move that an analysis found. Its figures are for the side to move."""

    line: tuple[Move, ...]  # It begins with the move.
    chance: float | None = None
    win_in: int | None = None  # In plies; negative for a loss.


class Analysis(NamedTuple):
    """What an engine has found in a position so far."""

    candidates: Sequence[Candidate] = ()  # The best first.
    depth: int = 0
    nodes: int = 0
    claimed_by: str = ""  # Another engine's name. Its wins are its word, and not our proofs.


Reporter = Callable[[Analysis], object]


class Analyser(Protocol):
    def analyse(
        self, position: Position, count: int, limits: Limits, stop: Event, report: Reporter
    ) -> None:
        """Search the position, and `report` its best `count` moves whenever they improve.

        It blocks until a limit is reached or `stop` is set. Only one thread may call it at a time.
        """

    def close(self) -> None:
        """End the engine's process, if it has one. Any thread may call this.

        The analyser can be used again afterwards.
        """


class OwnAnalyser:
    """Our own search as an `Analyser`."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst

    def analyse(
        self, position: Position, count: int, limits: Limits, stop: Event, report: Reporter
    ) -> None:
        def deepened(best: list[Appraisal]) -> None:
            candidates = [Candidate(each.line, each.chance, each.win_in) for each in best]
            report(Analysis(candidates[:count], searcher.depth, searcher.budget.nodes - before))

        searcher = self._analyst.searcher_at(position)
        before = searcher.budget.nodes
        self._analyst.best_moves(position, limits, stop, count, deepened, _mirror_images(position))

    def close(self) -> None:
        pass


def _mirror_images(position: Position) -> list[Point]:
    """Return the empty points that need no search, as each mirrors another that gets one."""
    sides = [set(position.stones.of(colour)) for colour in Colour]
    turns = [t for t in symmetries(position.rules) if all(set(map(t, s)) == s for s in sides)]
    return [p for p in position.stones.of(None) if any(turn(p) > p for turn in turns)]
