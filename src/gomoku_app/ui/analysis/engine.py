"""The engine on the analysis board: its best moves as they come, and proofs when asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analyser, make_analyser
from gomoku_app.ai.analysis import Appraisal, Wins
from gomoku_app.ai.bot import own_moves
from gomoku_app.game import Move, Point, Position
from gomoku_app.language import N_
from gomoku_app.text import _, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption

_BEST_MOVES = 3
_SECONDS_FOR_MOVES = 20.0  # Then it rests, so that a board left open does not keep a core busy.
_SECONDS_FOR_PROOF = 5.0
_RULED_OUT = {
    Wins.NONE: N_("Time ran out before a win for {colour} was found or ruled out."),
    Wins.BY_FOURS: N_("{colour} has no win by fours. Other wins were neither found nor ruled out."),
    Wins.BY_THREATS: N_(
        "{colour} has no win by fours and threes. One with a quiet move is not ruled out."
    ),
    Wins.ALL: N_("{colour} cannot force a win."),
}


class Opinion(NamedTuple):
    best: Sequence[Appraisal] = ()
    sentence: str = ""
    winning_line: tuple[Move, ...] = ()

    @property
    def labels(self) -> dict[Point, str]:
        moves = (appraisal.move for appraisal in self.best)
        return {move: str(n) for n, move in enumerate(moves, 1) if isinstance(move, Point)}


class EnginePanel(Caption):
    DEFAULT_CSS = """
    EnginePanel { height: 4; margin-bottom: 1; }
    EnginePanel.-listing { text-wrap: nowrap; }
    """

    position: var[Position | None] = var(None, init=False)  # None stops it.
    is_on = var(True, init=False)
    opinion = var(Opinion(), init=False)

    class Changed(Message):
        """It has another opinion."""

    @dataclass
    class Found(Message, bubble=False):
        opinion: Opinion

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._jobs = services, JobRunner(self, services)

    def find_win(self) -> None:
        if self.position:
            self._jobs.start(partial(self._prove, self.position))
            self.opinion = Opinion(sentence=_("Looking for a forced win..."))

    def watch_position(self) -> None:
        self._jobs.drop()
        self.opinion = Opinion(sentence="" if self.is_on else _("The engine is off."))
        if self.position and self.is_on and not self.position.outcome:
            self._jobs.start(partial(self._appraise, self.position))

    watch_is_on = watch_position

    def watch_opinion(self, opinion: Opinion) -> None:
        lines = [_line(number, best) for number, best in enumerate(opinion.best, 1)]
        if lines:
            lines.insert(0, Content.styled(_("Best moves, and chances"), "$quiet"))
        self.set_class(not opinion.sentence, "-listing")
        self.text = opinion.sentence or Content("\n").join(lines)
        self.post_message(self.Changed())

    def on_engine_panel_found(self, event: Found) -> None:
        self.opinion = event.opinion

    @cached_property
    def _analyser(self) -> Analyser:
        return make_analyser(memory_mb=self._services.memory_mb)

    def _within(self, seconds: float) -> Limits:
        limits = self._services.limits
        return replace(limits, seconds=min(seconds, limits.seconds or seconds))

    def _appraise(self, position: Position, job: Job) -> Message:
        def report(best: list[Appraisal]) -> None:
            job.send(self.Found(Opinion(best)))

        with job.searching():
            limits = self._within(_SECONDS_FOR_MOVES)
            best = self._analyser.best_moves(position, limits, job.stop, _BEST_MOVES, report)
        return self.Found(Opinion(best))

    def _prove(self, position: Position, job: Job) -> Message:
        with job.searching():
            proof = self._analyser.find_win(position, self._within(_SECONDS_FOR_PROOF), job.stop)
        colour = colour_name(position.to_move, position.rules)
        if proof.win_in is None:
            return self.Found(
                Opinion(sentence=_(_RULED_OUT[proof.ruled_out]).format(colour=colour))
            )
        count = own_moves(proof.win_in)
        sentence = ngettext(
            "{colour} can force a win in {count} move.",
            "{colour} can force a win in {count} moves.",
            count,
        )
        return self.Found(Opinion((), sentence.format(colour=colour, count=count), proof.line))


def _line(number: int, best: Appraisal) -> Content:
    if best.win_in is None:
        chance = f"{best.chance:.0%}"
    else:
        words = _("wins in {moves}") if best.win_in > 0 else _("loses in {moves}")
        chance = words.format(moves=own_moves(best.win_in))
    return Content.assemble(
        (f"{number} ", "$quiet"),
        (f"{move_name(best.move):4}", "bold"),
        (f"{chance} ", "$primary"),
        (" ".join(map(move_name, best.line[1:])), "$quiet"),
    )
