"""The engine's pane: its best moves as they come, and answers to the player's questions."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analyser, Analysis, OwnAnalyser
from gomoku_app.ai.analysis import DEFAULT_MEMORY_MB, Analyst
from gomoku_app.books.results import Search
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.text import _, explain
from gomoku_app.ui.analysis import words
from gomoku_app.ui.analysis.bar import EvaluationBar
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.analysis.questions import MOST_NAMED, Asked, Opinion
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ActionList, ChoiceList

USUAL_SECONDS = 20  # The engine then rests, so that a board left open does not keep a core busy.
_SECONDS_FOR_ANSWER = 5.0
_SECONDS_BETWEEN_NEWS = 0.1  # The first depths come faster than anyone reads.


class EnginePane(Pane):
    """Analyses `position` in the background, and lists the best moves or an answer."""

    position: var[Position | None] = var(None, init=False)  # None stops the engine.
    is_on = var(True, init=False)
    opinion = var(Opinion(), init=False)
    previewed: var[Move | None] = var(None, init=False)  # This move's line is shown on the board.

    @dataclass
    class Found(Message, bubble=False):
        """The search has a new result."""

        opinion: Opinion

    @dataclass
    class Searched(Message):
        """Our own search has gone deeper, or has ended, so its result is worth keeping."""

        position: Position
        search: Search

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.known: Search | None = None  # A book has this search of the next position.
        self.is_resting_on_known = False
        self._services, self._jobs = services, JobRunner(self, services)
        self._engines: dict[str, Analyser] = {}  # The keys are their commands.
        self._is_answering = False
        self._bar, self._effort = EvaluationBar(), Caption(classes="columns")
        self._sentence, self._list = Caption(classes="sentence"), ChoiceList(classes="rows")
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._effort, self._sentence, self._list)
        actions = "add_line", "find_win", "threat", "defences", "most_level", "engine", "options"
        yield ActionList(*actions, can_focus=False)

    @property
    def line(self) -> tuple[Move, ...]:
        """The line that is shown on the board, if it can be played from this position."""
        if (plan := self.opinion.plan) and plan.position == self.position:
            return plan.line
        lines = (each.line for each in self.opinion.analysis.candidates)
        return next((line for line in lines if line[0] == self.previewed), ())

    @property
    def summary(self) -> str:
        return self.opinion.sentence or "".join(row.plain for row in self._rows()[:1])

    def marked(self, picture: Picture) -> Picture:
        """Return the board's picture with the shown line, the defences or the best moves on it."""
        opinion = self.opinion
        if opinion.plan or self.line:
            start = opinion.plan.position if opinion.plan else picture.position
            return Picture.of_line(start, opinion.plan.line if opinion.plan else self.line)
        if losses := opinion.losses:
            points = {move: length for move, length in losses.items() if isinstance(move, Point)}
            labels = {point: str(length) for point, length in points.items() if length}
            holds = frozenset(points.keys() - labels)
            labels |= dict.fromkeys(holds if len(holds) <= MOST_NAMED else (), "ok")
            return replace(picture, labels=labels, zone=holds)
        labels = {
            move: words.label(each, opinion.analysis)
            for each in opinion.analysis.candidates
            if isinstance(move := each.line[0], Point)
        }
        return picture.rated(labels)

    def ask(self, question: Callable[[Asked], Opinion], meanwhile: str) -> None:
        """Start answering a question about the position, and show `meanwhile` until then."""
        if self.position:
            self._jobs.start(partial(self._answer, question, self.position))
            self._is_answering, self.previewed = True, None
            self.opinion = Opinion(sentence=meanwhile)

    def preview(self, by: int) -> None:
        """Show the line of the next or previous best move. Past either end, show the position."""
        moves = [None, *(each.line[0] for each in self.opinion.analysis.candidates)]
        index = moves.index(self.previewed) if self.previewed in moves else 0
        self.previewed = moves[(index + by) % len(moves)]

    def dismiss(self) -> bool:
        """Put away the line or the answer that is shown, and return whether there was one."""
        if self.previewed:
            self.previewed = None
        elif self._is_answering:
            self.restart()
        else:
            return False
        return True

    def restart(self) -> None:
        """Drop the present search, and analyse the position afresh if the engine is on."""
        self._jobs.drop()
        self._is_answering, self.previewed = False, None
        self.opinion = Opinion(sentence="" if self.is_on else _("The engine is off."))
        self.is_resting_on_known = False
        if self.position and self.is_on and not self.position.outcome:
            analyser = self._analyser()
            known = self.known if isinstance(analyser, OwnAnalyser) else None
            self.is_resting_on_known = bool(known and (known.is_complete or known.is_proof))
            if known:
                note = _("From the book. % searches again.") if self.is_resting_on_known else ""
                self.opinion = Opinion(known.analysis, note)
            if not self.is_resting_on_known:
                self._jobs.start(partial(self._analyse, analyser, self.position, known))
        else:
            self._bar.blacks_chance = None
        if not self.position:
            for engine in self._engines.values():
                engine.close()

    watch_position = watch_is_on = restart

    def search_again(self) -> None:
        """Analyse the position although a book has a search of it."""
        self.known = None
        self.restart()

    def watch_opinion(self) -> None:
        """Show the engine's sentence, list of moves and evaluation."""
        opinion, analysis = self.opinion, self.opinion.analysis
        self._sentence.text, self._sentence.display = opinion.sentence, bool(opinion.sentence)
        self._effort.text = words.effort(analysis)
        self._list.set_options(self._rows())
        moves = [each.line[0] for each in analysis.candidates]
        self._list.highlighted = moves.index(self.previewed) if self.previewed in moves else None
        # It keeps its height while a new analysis begins, so that nothing below it jumps.
        self._list.styles.min_height = 0 if opinion.sentence else self._services.settings.best_moves
        if self.position and moves and not self._is_answering:
            chance, is_black = analysis.candidates[0].chance, self.position.to_move is Colour.BLACK
            self._bar.rules = self.position.rules
            self._bar.blacks_chance = chance if is_black or chance is None else 1 - chance
        self.post_message(self.Changed())

    watch_previewed = watch_opinion

    def on_engine_pane_found(self, event: Found) -> None:
        self.opinion = event.opinion

    def on_job_failed(self, event: Job.Failed) -> None:
        event.stop()
        self.opinion = Opinion(sentence=explain(event.error))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Show the line of the clicked move, or hide it if it is shown already."""
        for candidate in self.opinion.analysis.candidates[event.option_index :][:1]:
            self.previewed = None if self.previewed == candidate.line[0] else candidate.line[0]

    def _rows(self) -> list[Content]:
        """Return a row of the list for each of the best moves."""
        analysis = self.opinion.analysis
        return [words.row(each, analysis) for each in analysis.candidates]

    @cached_property
    def _analyst(self) -> Analyst:
        """Our own search, which is made on first use and keeps its tables between positions."""
        return Analyst(memory_mb=self._services.memory_mb or DEFAULT_MEMORY_MB)

    def _analyser(self) -> Analyser:
        """Return the engine that the settings choose for listing the best moves."""
        settings, engines = self._services.settings, self._services.engines
        if not (engines and (command := settings.engines.get(settings.analyser))):
            return OwnAnalyser(self._analyst)
        if command not in self._engines:
            self._engines[command] = engines.analyser(command, settings.analyser)
        return self._engines[command]

    def _within(self, seconds: float | None) -> Limits:
        """Return the player's search limits, with the time cut to `seconds` if that is shorter."""
        limits = self._services.limits
        return replace(limits, seconds=min(filter(None, [seconds, limits.seconds]), default=None))

    def _analyse(
        self, analyser: Analyser, position: Position, known: Search | None, job: Job
    ) -> Message:
        """Search in a worker thread, and post the best moves as they improve on `known`."""
        settings, quiet_until = self._services.settings, 0.0
        latest = known.analysis if known else Analysis()

        def keep(is_complete: bool) -> None:
            if latest.candidates and isinstance(analyser, OwnAnalyser):
                self.post_message(self.Searched(position, Search(latest, is_complete)))

        def report(analysis: Analysis) -> None:
            """Keep the latest analysis, and post it unless one was posted a moment ago."""
            nonlocal latest, quiet_until
            if known and Search(analysis).order < known.order:
                return
            latest = analysis
            if time.monotonic() >= quiet_until and not job.stop.is_set():
                keep(is_complete=False)
                quiet_until = time.monotonic() + _SECONDS_BETWEEN_NEWS
                job.send(self.Found(Opinion(analysis)))

        limits = self._within(None if settings.endless_analysis else USUAL_SECONDS)
        with job.searching():
            analyser.analyse(position, settings.best_moves, limits, job.stop, report)
        keep(is_complete=not job.stop.is_set())
        return self.Found(Opinion(latest))

    def _answer(
        self, question: Callable[[Asked], Opinion], position: Position, job: Job
    ) -> Message:
        """Answer a question in a worker thread, and post the answer as it grows."""

        def report(opinion: Opinion) -> None:
            job.send(self.Found(opinion))

        with job.searching():
            limits = self._within(_SECONDS_FOR_ANSWER)
            return self.Found(question(Asked(position, self._analyst, limits, job.stop, report)))
