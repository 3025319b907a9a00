"""The engine on the analysis board: its best moves as they come, and proofs when asked."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual.content import Content

from gomoku_app.ai import Limits
from gomoku_app.ai.bot import own_moves
from gomoku_app.game import Move, Point, Position
from gomoku_app.text import _, explain, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.ui.background import Background, Job

if TYPE_CHECKING:
    from gomoku_app.ai.analysis import Analyst, Appraisal, Proof
    from gomoku_app.ui.screens.board_screen import BoardScreen

_BEST_MOVES = 3
_SECONDS_FOR_MOVES = 20.0  # Then it rests, so that a board left open does not keep a core busy.
_SECONDS_FOR_PROOF = 10.0


class EngineView:
    def __init__(self, screen: "BoardScreen") -> None:
        self.is_on = True
        self.winning_line: tuple[Move, ...] = ()
        self._screen = screen
        self._background = Background(screen, lambda error: self._tell(explain(error)))
        self._position: Position | None = None
        self._best: list[Appraisal] = []
        self._message = ""

    def follow(self, position: Position | None) -> None:
        """None stops it."""
        self._background.drop()
        self._position, self._best, self._message, self.winning_line = position, [], "", ()
        if position and self.is_on and not position.outcome:
            self._background.start(partial(self._appraise, position), self._show_best)

    def toggle(self) -> None:
        self.is_on = not self.is_on
        self.follow(self._position)
        self._screen.redraw()

    def find_win(self) -> None:
        if (position := self._position) and not position.outcome:
            self._background.start(partial(self._prove, position), self._show_proof)
            self._tell(_("Looking for a forced win..."))

    def labels(self) -> dict[Point, str]:
        moves = [] if self._message else [best.move for best in self._best]
        return {move: str(n) for n, move in enumerate(moves, 1) if isinstance(move, Point)}

    def text(self) -> Content:
        if self._message:
            return Content(self._message)
        if not self.is_on:
            return Content.styled(_("The engine is off."), "$quiet")
        return Content("\n").join(_line(n, best) for n, best in enumerate(self._best, 1))

    @property
    def is_prose(self) -> bool:
        return bool(self._message)

    @cached_property
    def _analyst(self) -> "Analyst":
        from gomoku_app.ai.analysis import DEFAULT_MEMORY_MB, Analyst

        return Analyst(memory_mb=self._screen.gomoku.memory_mb or DEFAULT_MEMORY_MB)

    def _within(self, seconds: float) -> Limits:
        limits = self._screen.gomoku.limits
        return replace(limits, seconds=min(seconds, limits.seconds or seconds))

    def _appraise(self, position: Position, job: Job) -> list["Appraisal"]:
        limits, report = self._within(_SECONDS_FOR_MOVES), partial(job.send, self._show_best)
        return self._analyst.best_moves(position, limits, job.stop, _BEST_MOVES, report)

    def _prove(self, position: Position, job: Job) -> "Proof":
        return self._analyst.find_win(position, self._within(_SECONDS_FOR_PROOF), job.stop)

    def _show_best(self, best: list["Appraisal"]) -> None:
        self._best = best
        self._screen.redraw()

    def _show_proof(self, proof: "Proof") -> None:
        from gomoku_app.ai.analysis import Verdict

        assert self._position
        colour, count = colour_name(self._position.to_move), own_moves(len(proof.line))
        if proof.verdict is Verdict.WIN:
            self.winning_line = tuple(proof.line)
            sentence = ngettext(
                "{colour} wins by force in {count} move. i adds the line.",
                "{colour} wins by force in {count} moves. i adds the line.",
                count,
            )
        elif proof.verdict is Verdict.NONE:
            sentence = _("{colour} has no win by a chain of fours and threes.")
        else:
            sentence = _("Time ran out before a win for {colour} was found or ruled out.")
        self._tell(sentence.format(colour=colour, count=count))

    def _tell(self, message: str) -> None:
        self._message = message
        self._screen.redraw()


def _line(number: int, best: "Appraisal") -> Content:
    if best.win_in is None:
        chance = f"{best.chance:.0%}"
    else:
        moves = own_moves(best.win_in)
        chance = (_("win {moves}") if best.win_in > 0 else _("loss {moves}")).format(moves=moves)
    return Content.assemble(
        (f"{number} ", "$quiet"),
        (f"{move_name(best.move):4}", "bold"),
        (f"{chance} ", "$primary"),
        (" ".join(map(move_name, best.line[1:])), "$quiet"),
    )
