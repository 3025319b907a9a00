"""The coach beside a game: hints, both sides' threats, and the guard against losing moves."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.coach.patterns import Formation, threats
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.text import _
from gomoku_app.text import coach as words
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.game.remark import Remark
from gomoku_app.ui.jobs import HOLDS_INPUT, Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.slides import picture_of
from gomoku_app.ui.widgets.caption import Caption

if TYPE_CHECKING:
    from gomoku_app.coach.adviser import Adviser

_SECONDS_FOR_HINT = 1.0
_SECONDS_FOR_GUARD = 0.25
_LISTED_KINDS = 3


class Coach(Caption):
    """Shows its own remark if it has one, or else the threats, or else the `commentary`."""

    DEFAULT_CSS = "Coach { height: auto; min-height: 4; margin-bottom: 1; }"

    position: var[Position | None] = var(None, init=False)  # None stops all work.
    shows_threats = var(False, init=False)
    commentary = var(Content(), init=False)
    remark: var[Remark | None] = var(None, init=False)
    threats: var[tuple[Formation, ...]] = var((), init=False)

    class Changed(Message):
        """It says something else, or marks other points."""

    @dataclass
    class Hinted(Message, bubble=False):
        steps: list[Remark]

    @dataclass
    class Checked(Message):
        position: Position
        move: Move
        danger: Remark | None

    @dataclass
    class FoundThreats(Message, bubble=False):
        threats: tuple[Formation, ...]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.checking: Move | None = None
        self._hint: list[Remark] = []  # For this position.
        self._hints_asked = 0
        self._advice = AdviceRunner(self, services)
        self._looking = JobRunner(self, services)  # Apart, so that no search holds it up.

    def give_hint(self) -> None:
        """Show the next step of the hint. A call made while the search is still on counts too."""
        assert self.position
        self._hints_asked += 1
        if self._hint:
            self._show_hint()
        elif self._hints_asked == 1:
            self.checking = None
            self._advice.ask(_SECONDS_FOR_HINT, partial(_hint, self.position))
            self.remark = Remark(Slide(self.position, _("Looking for a hint...")))

    def leave_line(self) -> bool:
        """Go back from a hint's line to the game, and return whether one was being shown."""
        if not (self.remark and self.remark.slide.line):
            return False
        self._hints_asked = sum(not step.slide.line for step in self._hint)
        self._show_hint()
        return True

    def check(self, move: Move) -> None:
        """Have the guard look at a move, and post `Checked` with any warning."""
        assert self.position
        self.checking, self.remark, self._hints_asked = move, None, 0
        self._advice.ask(_SECONDS_FOR_GUARD, partial(_check, self.position, move), HOLDS_INPUT)

    def marked(self, picture: Picture) -> Picture:
        """Return the game's picture with the remark or the threats drawn on it."""
        if self.remark:
            drawn = picture_of(self.remark.slide)
            is_game = not self.remark.slide.line
            return replace(drawn, last=picture.last, placing=picture.placing) if is_game else drawn
        whose: dict[Point, frozenset[Colour]] = {}
        for threat in self.threats:
            whose[threat.point] = whose.get(threat.point, frozenset()) | {threat.colour}
        stones = frozenset(stone for threat in self.threats for stone in threat.stones)
        return replace(picture, threats=whose, lit=stones)

    def watch_position(self) -> None:
        self._advice.drop()
        self.checking = self.remark = None
        self._hint, self._hints_asked = [], 0
        self.watch_shows_threats()

    def watch_shows_threats(self) -> None:
        self._looking.drop()
        self.threats = ()
        if self.shows_threats and self.position and not self.position.outcome:
            self._looking.start(partial(_find_threats, self.position))

    def watch_commentary(self) -> None:
        self.text = self.remark.text if self.remark else self._threats_in_words() or self.commentary

    def watch_remark(self) -> None:
        self.watch_commentary()
        self.post_message(self.Changed())

    watch_threats = watch_remark

    def on_coach_hinted(self, event: Hinted) -> None:
        self._hint = event.steps
        self._hints_asked = min(self._hints_asked, sum(not step.slide.line for step in self._hint))
        self._show_hint()

    def on_coach_checked(self, event: Checked) -> None:
        """End the guard's check of a move, and keep the danger if it found one."""
        self.checking, self.remark = None, event.danger

    def on_coach_found_threats(self, event: FoundThreats) -> None:
        self.threats = event.threats

    def _show_hint(self) -> None:
        if self._hints_asked > len(self._hint):
            self._hints_asked = sum(not step.slide.line for step in self._hint)
        self.remark = self._hint[self._hints_asked - 1]

    def _threats_in_words(self) -> Content:
        if not self.position:
            return Content()
        kinds = groupby(self.threats, lambda threat: (threat.colour, threat.pattern))
        lines = [words.threatens(list(alike), self.position) for _kind, alike in kinds]
        return Content("\n".join(lines[:_LISTED_KINDS]))


def _find_threats(position: Position, job: Job) -> Message:
    """Find both sides' threats, the worst first, and of two alike that of the side to move."""
    sides = position.to_move, position.to_move.other
    found = (threat for side in sides for threat in threats(position.stones, side))
    return Coach.FoundThreats(tuple(sorted(found, key=lambda threat: -threat.pattern)))


def _hint(position: Position, adviser: "Adviser") -> Message:
    from gomoku_app.ui.game.hint import hint_for

    return Coach.Hinted(hint_for(position, adviser))


def _check(position: Position, move: Move, adviser: "Adviser") -> Message:
    from gomoku_app.ui.game.hint import warning_against

    return Coach.Checked(position, move, warning_against(move, position, adviser))
