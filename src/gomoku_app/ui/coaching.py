"""The coach beside a game: hints, the overlay of threats, and the guard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from gomoku_app.coach.patterns import Formation, purpose_of, threats
from gomoku_app.game import Colour, GomokuError, Move, Point, Position
from gomoku_app.play.state import MatchState, Request
from gomoku_app.text import _
from gomoku_app.text import coach as words
from gomoku_app.text.game import move_name
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED, Advice
from gomoku_app.ui.background import Background, Job
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.widgets.key_bar import Command

if TYPE_CHECKING:
    from gomoku_app.ai.analysis import Proof
    from gomoku_app.coach.adviser import Adviser
    from gomoku_app.ui.screens.game import GameScreen
    from gomoku_app.ui.sitting import Sitting

_SECONDS_FOR_HINT = 1.0
_SECONDS_FOR_GUARD = 0.25
_LEGEND_KINDS = 3
_LEGEND_POINTS = 4
_SIGNS = {Colour.BLACK: "B", Colour.WHITE: "W"}
_BOTH = "&"


class Remark(NamedTuple):
    text: Content
    move: Move | None = None
    label: str = ""
    stones: frozenset[Point] = frozenset()


class GameCoach:
    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self._advice = Advice(screen)
        self._looking = Background(screen, screen.warn)  # Apart, so that no search holds it up.
        self._turn_id: int | None = None
        self._remark: Remark | None = None
        self._threats: list[Formation] = []
        self._sitting: Sitting | None = None
        self._agreed: set[str] = set()  # What two people have switched on.

    def follow(self) -> None:
        if self._sitting is not self._screen.sitting:
            self._sitting, self._agreed = self._screen.sitting, set()
        if self._turn_id != self._state.turn_id:
            self.stop()
            self._turn_id = self._state.turn_id
            self._look()

    def stop(self) -> None:
        self._advice.drop()
        self._looking.drop()
        self._turn_id, self._remark, self._threats = None, None, []

    def commands(self) -> list[Command]:
        if self._state.terms.undo_needs_consent:
            return []
        showing, guarding = self._is_on("threats"), self._is_on("guard")
        overlay = _("Stop marking threats") if showing else _("Mark both sides' threats")
        guard = _("Stop asking before a losing move") if guarding else _("Ask before a losing move")
        commands = [
            Command("t", self._ask_for_hint, "t", _("Hint"), _("A hint. The game is marked so")),
            Command("o", self._toggle_overlay, "o", _("Threats"), overlay),
            Command("g", self._toggle_guard, "g", _("Guard"), guard),
        ]
        return commands if self._screen.sitting.seats else commands[1:2]

    def decorate(self, picture: Picture) -> Picture:
        labels: dict[Point, str] = {}
        for threat in self._threats:
            labels[threat.point] = _BOTH if threat.point in labels else _SIGNS[threat.colour]
        lit = frozenset(stone for threat in self._threats for stone in threat.stones)
        hint = picture.hint
        if (remark := self._remark) and isinstance(remark.move, Point):
            labels[remark.move], lit = remark.label, remark.stones
            hint = remark.move if remark.label == ADVISED else hint
        return replace(
            picture, labels={**picture.labels, **labels}, lit=picture.lit | lit, hint=hint
        )

    @property
    def note(self) -> Content | None:
        if self._remark:
            return self._remark.text
        kinds = groupby(self._threats, lambda threat: (threat.colour, threat.pattern))
        lines = [self._legend(list(alike)) for _kind, alike in kinds]
        return Content("\n").join(lines[:_LEGEND_KINDS]) if lines else None

    def guard(self, move: Move, place: Callable[[], None]) -> None:
        position = self._state.position
        if not (self._is_on("guard") and self._is_own_turn) or position.play(move).outcome:
            place()
            return
        self._advice.ask(
            _SECONDS_FOR_GUARD,
            lambda adviser: adviser.refutation(position, move),
            partial(self._checked, move, partial(self._place, place, self._state.turn_id)),
        )
        self._say(None)

    @property
    def _state(self) -> MatchState:
        return self._screen.sitting.match.state

    @property
    def _is_own_turn(self) -> bool:
        state = self._state
        return state.to_act in self._screen.sitting.seats and state.turn.phase is None

    @property
    def _is_two_people(self) -> bool:
        return len(self._screen.sitting.seats) > 1

    def _is_on(self, aid: str) -> bool:
        if self._state.terms.undo_needs_consent:
            return False
        if self._is_two_people:
            return aid in self._agreed
        return bool(getattr(self._screen.gomoku.settings, aid))

    def _toggle(self, aid: str) -> bool:
        if self._is_two_people:
            self._agreed ^= {aid}
        else:
            self._screen.gomoku.remember(None, **{aid: not self._is_on(aid)})
        return self._is_on(aid)

    def _toggle_overlay(self) -> None:
        is_on, self._threats = self._toggle("threats"), []
        self._look()
        self._screen.redraw()
        on = _("Threats are marked: B is Black's, W is White's, & is both.")
        self._screen.say(on if is_on else _("Threats are no longer marked."))

    def _toggle_guard(self) -> None:
        is_on = self._toggle("guard")
        self._screen.redraw()
        on = _("The guard will ask before a move that loses by force.")
        self._screen.say(on if is_on else _("The guard is off."))

    def _say(self, remark: Remark | None) -> None:
        self._remark = remark
        self._screen.redraw()

    def _look(self) -> None:
        self._looking.drop()
        if self._is_on("threats") and not self._state.outcome:
            self._looking.start(partial(_all_threats, self._state.position), self._show_threats)

    def _show_threats(self, found: list[Formation]) -> None:
        self._threats = found
        if found:
            self._screen.redraw()

    def _legend(self, alike: list[Formation]) -> Content:
        text = words.threatens(alike[:_LEGEND_POINTS], self._state.rules)
        return Content.assemble((_SIGNS[alike[0].colour], "bold $primary"), " ", text)

    def _ask_for_hint(self) -> None:
        if not self._is_own_turn:
            self._screen.warn(_("Hints are given when it is your turn to place a stone."))
        elif self._is_two_people and "hints" not in self._agreed:
            question = _("Allow hints in this game?")
            self._screen.confirm(question, _("Allow"), _("Cancel"), self._allow_hints)
        elif self._mark_game():
            work = partial(_hint, self._state.position)
            self._advice.ask(_SECONDS_FOR_HINT, work, self._show_hint)
            self._say(Remark(Content.styled(_("Looking for a hint..."), "$quiet")))

    def _allow_hints(self) -> None:
        self._agreed.add("hints")
        self._ask_for_hint()

    def _show_hint(self, remark: Remark) -> None:
        self._say(remark)
        if isinstance(remark.move, Point) and remark.move not in self._screen.board.view:
            self._screen.board.cursor = remark.move

    def _mark_game(self) -> bool:
        """False if the clock has ended the game meanwhile."""
        sitting = self._screen.sitting
        try:
            sitting.match.submit(sitting.own_seat, Request.HINT, self._state.turn_id)
        except GomokuError as error:
            self._screen.warn(error)
            return False
        return True

    def _checked(self, move: Move, place: Callable[[], None], proof: "Proof | None") -> None:
        if proof is None:
            place()
        elif self._mark_game():  # Being stopped is as good as a hint.
            self._question(move, place, _danger(self._state.position, move, proof))

    def _question(self, move: Move, place: Callable[[], None], danger: Remark) -> None:
        from gomoku_app.ui.screens.confirm import ConfirmScreen

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                place()
            elif turn_id == self._turn_id:
                self._say(danger)

        turn_id, question = self._turn_id, joined(danger.text.plain, _("Are you sure?"))
        yes = _("Play {move}").format(move=move_name(move))
        self._screen.app.push_screen(ConfirmScreen(question, yes, _("Think again")), answered)

    def _place(self, place: Callable[[], None], turn_id: int) -> None:
        try:
            if turn_id == self._state.turn_id:
                place()
        except GomokuError as error:
            self._screen.warn(error)


def _all_threats(position: Position, job: Job) -> list[Formation]:
    """Worst first. Of two alike, that of the side to move comes sooner."""
    both = (threats(position.stones, c) for c in (position.to_move, position.to_move.other))
    return sorted((threat for side in both for threat in side), key=lambda made: -made.pattern)


def _danger(position: Position, move: Move, proof: "Proof") -> Remark:
    after = position.play(move)
    reply, winner = purpose_of(after, proof.line[0]), after.to_move
    why = words.loses(move, reply, winner, proof.win_in or 0, after.rules)
    stones = reply.makes.stones if reply.makes else frozenset()
    return Remark(Content.styled(why, "$warning"), reply.move, _SIGNS[winner], stones)


def _hint(position: Position, adviser: "Adviser") -> Remark:
    standing = adviser.evaluate(position)
    purpose = purpose_of(position, standing.line[0])
    text = words.hint(purpose, position.to_move, standing.win_in, position.rules)
    return Remark(Content(text), purpose.move, ADVISED, purpose.stones)
