"""The coach beside a game: hints, both sides' threats, and the guard against losing moves."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.coach.patterns import Formation, purpose_of, threats
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.text import _
from gomoku_app.text import coach as words
from gomoku_app.ui.advice import ADVISED, AdviceRunner
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.jobs import HOLDS_INPUT, Job, JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption

if TYPE_CHECKING:
    from gomoku_app.coach.adviser import Adviser

_SECONDS_FOR_HINT = 1.0
_SECONDS_FOR_GUARD = 0.25
_LISTED_KINDS = 3
_LISTED_POINTS = 4


class Remark(NamedTuple):
    text: Content
    point: Point | None = None
    stones: frozenset[Point] = frozenset()
    danger: Colour | None = None  # Who would win by playing the point. Otherwise it is advice.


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
    class Hinted(Message):
        remark: Remark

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
        self._advice = AdviceRunner(self, services)
        self._looking = JobRunner(self, services)  # Apart, so that no search holds it up.

    def give_hint(self) -> None:
        assert self.position
        self.checking = None
        self._advice.ask(_SECONDS_FOR_HINT, partial(_hint, self.position))
        self.remark = Remark(Content.styled(_("Looking for a hint..."), "$quiet"))

    def check(self, move: Move) -> None:
        assert self.position
        self.checking, self.remark = move, None
        self._advice.ask(_SECONDS_FOR_GUARD, partial(_check, self.position, move), HOLDS_INPUT)

    def marked(self, picture: Picture) -> Picture:
        if not (remark := self.remark) or not remark.point:
            whose: dict[Point, frozenset[Colour]] = {}
            for threat in self.threats:
                whose[threat.point] = whose.get(threat.point, frozenset()) | {threat.colour}
            stones = frozenset(stone for threat in self.threats for stone in threat.stones)
            return replace(picture, threats=whose, threatening=stones)
        if remark.danger:
            danger = {remark.point: frozenset([remark.danger])}
            return replace(picture, threats=danger, threatening=remark.stones)
        return replace(
            picture, labels={remark.point: ADVISED}, hint=remark.point, lit=remark.stones
        )

    def watch_position(self) -> None:
        self._advice.drop()
        self.checking = self.remark = None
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
        self.remark = event.remark

    def on_coach_checked(self, event: Checked) -> None:
        self.checking, self.remark = None, event.danger

    def on_coach_found_threats(self, event: FoundThreats) -> None:
        self.threats = event.threats

    def _threats_in_words(self) -> Content:
        if not self.position:
            return Content()
        kinds = groupby(self.threats, lambda threat: (threat.colour, threat.pattern))
        rules = self.position.rules
        lines = [words.threatens(list(alike)[:_LISTED_POINTS], rules) for _kind, alike in kinds]
        return Content("\n".join(lines[:_LISTED_KINDS]))


def _find_threats(position: Position, job: Job) -> Message:
    """Worst first. Of two alike, that of the side to move comes sooner."""
    sides = position.to_move, position.to_move.other
    found = (threat for side in sides for threat in threats(position.stones, side))
    return Coach.FoundThreats(tuple(sorted(found, key=lambda threat: -threat.pattern)))


def _hint(position: Position, adviser: "Adviser") -> Message:
    evaluation = adviser.evaluate(position)
    purpose = purpose_of(position, evaluation.line[0])
    text = words.hint(purpose, position.to_move, evaluation.win_in, position.rules)
    return Coach.Hinted(Remark(Content(text), _point(purpose.move), purpose.stones))


def _check(position: Position, move: Move, adviser: "Adviser") -> Message:
    if not (proof := adviser.refutation(position, move)):
        return Coach.Checked(position, move, None)
    after = position.play(move)
    reply, winner = purpose_of(after, proof.line[0]), after.to_move
    why = words.loses(move, reply, winner, proof.win_in or 0, after.rules)
    stones = reply.makes.stones if reply.makes else frozenset()
    danger = Remark(Content.styled(why, "$warning"), _point(reply.move), stones, winner)
    return Coach.Checked(position, move, danger)


def _point(move: Move) -> Point | None:
    return move if isinstance(move, Point) else None
