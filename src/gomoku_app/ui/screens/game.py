"""A game in progress. The screen forwards input to the referee and shows the state."""

from collections.abc import Callable

from textual.reactive import var

from gomoku_app.game import GomokuError, Move
from gomoku_app.play.state import Action, MatchState, Request
from gomoku_app.play.terms import Seat
from gomoku_app.text import _
from gomoku_app.text.game import rules_in_full
from gomoku_app.ui import commentary
from gomoku_app.ui.computer import Answered, Computer
from gomoku_app.ui.drawing.look import Picture
from gomoku_app.ui.drawing.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.sitting import Sitting
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.panel import Panel


class GameScreen(BoardScreen):
    """Made once and used for every game, since its Buttons are slow to make."""

    state: var[MatchState] = var(None, init=False, always_update=True)  # type: ignore[arg-type]

    def __init__(self, sitting: Sitting, palette: Palette) -> None:
        self._panel = Panel()
        super().__init__(Picture(sitting.match.state.position), palette, self._panel)
        self.sitting = sitting
        self._computer = Computer(self)
        self._unsubscribe: Callable[[], None] | None = None

    def on_mount(self) -> None:
        self.sit(self.sitting)

    def on_unmount(self) -> None:
        self._get_up()

    def sit(self, sitting: Sitting) -> None:
        self._get_up()
        if sitting is not self.sitting:
            self.board.cursor = self.board.rules.centre
        self.sitting = sitting
        sitting.match.resume()
        self._unsubscribe = sitting.match.subscribe(lambda state: setattr(self, "state", state))
        self.state = sitting.match.state

    def about(self) -> list[str]:
        return rules_in_full(self.state.rules)

    def watch_state(self, state: MatchState) -> None:
        sitting, moves = self.sitting, state.moves
        placing = state.position.to_move if state.to_act in sitting.seats else None
        self.show(Picture(state.position, moves[-1] if moves else None, placing))
        self.heading.show(commentary.heading(state))
        for seat, line in zip(Seat, self._panel.players, strict=True):
            line.show(commentary.player_line(state, seat, self.board.palette))
        self._panel.turn.show(commentary.turn_line(sitting, state))
        self._panel.story.show(commentary.note(sitting, state), moves)
        self.say(commentary.whose_turn(sitting, state))
        self.offer_commands(self._game_commands())
        self._computer.follow(sitting, state)
        if state.outcome:
            self.call_after_refresh(self._show_result)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._show_result)

    def on_answered(self, answer: Answered) -> None:
        if answer.turn_id == self.state.turn_id and self._unsubscribe:
            after = self.state.position.play(answer.decision.move)
            self.sitting.decisions[after] = answer.decision
            self.sitting.match.submit(answer.seat, answer.decision.move, answer.turn_id)

    def place(self, move: Move) -> None:
        self.sitting.match.submit(self._own_seat, move, self.state.turn_id)

    def undo(self) -> None:
        # With two people at the keyboard, it is the one who has just moved who takes it back.
        last_mover = self.state.turns[-2:][0].seat
        self._submit(Request.UNDO, last_mover if last_mover in self.sitting.seats else None)

    def leave(self) -> None:
        self._get_up()
        self.gomoku.show_menu()

    @property
    def _own_seat(self) -> Seat:
        seats = self.sitting.seats
        return self.state.turn.seat if self.state.turn.seat in seats else seats[0]

    def _game_commands(self) -> list[Command]:
        return [
            *self.board_commands(),
            Command("u", self.undo, "u", _("Undo"), _("Take back your last move")),
            Command("r", lambda: self._submit(Request.REDO), "r", _("Redo"), _("Play it again")),
            Command("x", self._resign, "x", _("Resign"), _("Resign, after a question")),
            self.help_command(),
            Command("q", self.leave, "q", _("Menu"), _("Back to the menu. The game is kept")),
        ]

    def _submit(self, action: Action, seat: Seat | None = None) -> None:
        try:
            seat = self._own_seat if seat is None else seat
            self.sitting.match.submit(seat, action, self.state.turn_id)
        except GomokuError as error:
            self.warn(error)

    def _resign(self) -> None:
        from gomoku_app.ui.screens.confirm import ConfirmScreen

        seat = self._own_seat

        def answered(sure: bool | None) -> None:
            if sure:
                self._submit(Request.RESIGN, seat)

        question = ConfirmScreen(_("Resign this game?"), _("Resign"), _("Keep playing"))
        self.app.push_screen(question, answered)

    def _show_result(self) -> None:
        """Not over the help or a question: when they close, it is tried again."""
        if self.state.outcome and self.app.screen is self and self._unsubscribe:
            from gomoku_app.ui.screens.result import ResultScreen

            self.app.push_screen(ResultScreen(self))

    def _get_up(self) -> None:
        self._computer.stop()
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self.sitting.match.pause()
