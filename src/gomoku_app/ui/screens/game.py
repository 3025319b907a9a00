"""A game in progress. The screen forwards input to the referee and shows the state."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.reactive import var
from textual.timer import Timer

from gomoku_app.game import PASS, GomokuError, Move
from gomoku_app.play.openings import Choice, Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request
from gomoku_app.text import _, explain
from gomoku_app.text.game import rule_name, rules_in_full
from gomoku_app.ui import commentary
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.coaching import GameCoach
from gomoku_app.ui.computer import Computer
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.sitting import Sitting
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.panel import Panel

_TICK = 0.2
_TICKS_A_SAVING = 5


class GameScreen(BoardScreen):
    """Made once and used for every game, since its Buttons are slow to make."""

    state: var[MatchState] = var(None, init=False, always_update=True)  # type: ignore[arg-type]

    def __init__(self, sitting: Sitting, palette: Palette) -> None:
        self._panel = Panel()
        super().__init__(Picture(sitting.match.state.position), palette, self._panel)
        self.sitting = sitting
        self.set_reactive(GameScreen.state, sitting.match.state)
        self._computer = Computer(self, self._computer_failed)
        self._coach = GameCoach(self)
        self._news = ""
        self._unsubscribe: Callable[[], None] | None = None
        self._ticker: Timer | None = None
        self._ticks = 0
        self._low_on_time: set[Seat] = set()

    def on_mount(self) -> None:
        if self in self.app.screen_stack:  # Or it was left while it opened.
            self.sit(self.sitting)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._show_result)

    def sit(self, sitting: Sitting) -> None:
        self.put_away()
        if sitting is not self.sitting:
            self.sitting.close()
            self.board.cursor = self.board.rules.centre
        self.sitting = sitting
        sitting.match.resume()
        self._unsubscribe = sitting.match.subscribe(partial(setattr, self, "state"))
        self.state = sitting.match.state
        if self.state.clock:
            self._ticker = self.set_interval(_TICK, self._tick)

    def put_away(self) -> None:
        self._computer.stop()
        self._coach.stop()
        if self._ticker:
            self._ticker.stop()
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self.sitting.match.pause()

    def about(self) -> list[str]:
        swap2 = (
            [_(self.state.terms.opening.rule.about)]
            if self.state.terms.opening is Opening.SWAP2
            else []
        )
        return [*rules_in_full(self.state.rules), *swap2]

    def watch_state(self, before: MatchState, state: MatchState) -> None:
        self._computer.follow(self.sitting)
        self._coach.follow()
        self._news = commentary.news(self.sitting, before)
        self.redraw()
        opponent_moved = (
            len(before.turns) < len(state.turns) and before.to_act not in self.sitting.seats
        )
        if opponent_moved and self.sitting.you:
            self._ring()
        if state.outcome:
            self.call_after_refresh(self._show_result)

    def redraw(self) -> None:
        sitting, state, moves = self.sitting, self.state, self.state.moves
        may_place = state.to_act in sitting.seats and not state.turn.choices
        placing = state.position.to_move if may_place else None
        picture = self._coach.decorate(
            Picture(state.position, moves[-1] if moves else None, placing)
        )
        self.show(picture.numbered(moves) if self.gomoku.settings.move_numbers else picture)
        self._show_players()
        self._panel.turn.show(commentary.turn_line(sitting))
        note = self._coach.note or commentary.note(sitting)
        self._panel.story.show(note, moves)
        turn = commentary.whose_turn(sitting)
        if self._news:
            self.warn(self._news)
        elif self.panel_region:
            self.say(turn)
        else:
            self.say(note.plain if state.turn.choices else f"{turn} · {note.plain}")
        self.offer_commands(self._game_commands())

    def place(self, move: Move) -> None:
        if self.sitting.seats:
            submit = self.sitting.match.submit
            self._coach.guard(
                move, partial(submit, self.sitting.own_seat, move, self.state.turn_id)
            )

    def undo(self) -> None:
        # With two people at the keyboard, it is the one who has just moved who takes it back.
        last_mover = self.state.turns[-2:][0].seat
        self._submit(Request.UNDO, last_mover if last_mover in self.sitting.seats else None)

    def leave(self) -> None:
        (self.sitting.leave or self.gomoku.show_menu)()

    def leave_command(self) -> Command:
        if self.sitting.leave:
            return Command("q", self.leave, "q", _("Lobby"), _("Back to the lobby"))
        return Command("q", self.leave, "q", _("Menu"), _("Back to the menu. The game is kept"))

    def _game_commands(self) -> list[Command]:
        copy = partial(self.copy_moves, self.state.terms.start, self.state.moves)
        return [
            *self._commands_of_the_moment(),
            *(self._player_commands() if self.sitting.seats else self._coach.commands()),
            Command("c", copy, "c", _("Copy"), _("Copy the moves")),
            self.help_command(),
            self.leave_command(),
        ]

    def _commands_of_the_moment(self) -> list[Command]:
        state, sitting = self.state, self.sitting
        if state.offer and (seat := state.offer.seat.other) in sitting.seats:
            return [
                self._asking("y", Request.ACCEPT, _("Accept"), seat=seat),
                self._asking("n", Request.DECLINE, _("Decline"), seat=seat),
            ]
        if state.to_act in sitting.bots:
            hurry = self._move_now
            return [Command("m", hurry, "m", _("Move now"), _("Make the computer move now"))]
        choices = {
            Choice.BLACK: ("b", _("Take Black")),
            Choice.WHITE: ("w", _("Take White")),
            Choice.TWO_MORE: ("a", _("Add two")),
        }
        open_now = state.turn.choices if state.to_act in sitting.seats else ()
        return [self._asking(choices[choice][0], choice, choices[choice][1]) for choice in open_now]

    def _player_commands(self) -> list[Command]:
        passing = self._asking("p", PASS, _("Pass"), _("Pass. Two in a row draw the game"))
        coaching = self._coach.commands()
        return [
            *self.board_commands(),
            Command("u", self.undo, "u", _("Undo"), _("Take back your last move")),
            *coaching[:1],
            self._asking("r", Request.REDO, _("Redo"), _("Play again what you took back")),
            *([passing] if self.state.rules.allows_passing else []),
            Command("x", self._resign, "x", _("Resign"), _("Resign, after a question")),
            self._asking("d", Request.DRAW, _("Offer draw"), _("Offer a draw")),
            *coaching[1:],
        ]

    def _asking(
        self, key: str, action: Action, name: str, meaning: str = "", seat: Seat | None = None
    ) -> Command:
        return Command(key, partial(self._submit, action, seat), key, name, meaning or name)

    def _submit(self, action: Action, seat: Seat | None = None) -> None:
        try:
            seat = self.sitting.own_seat if seat is None else seat
            self.sitting.match.submit(seat, action, self.state.turn_id)
        except GomokuError as error:
            self.warn(error)

    def _resign(self) -> None:
        resign = partial(self._submit, Request.RESIGN, self.sitting.own_seat)
        self.confirm(_("Resign this game?"), _("Resign"), _("Keep playing"), resign)

    def _move_now(self) -> None:
        self.sitting.match.resume()
        self._computer.move_now(self.sitting)
        self.redraw()

    def _computer_failed(self, error: GomokuError) -> None:
        self.sitting.match.pause()
        self._panel.story.show(Content.styled(explain(error), "$warning"), self.state.moves)
        advice = _("The computer could not move. m tries again; the game is kept.")
        self.warn(advice if self.panel_region else error)

    def _show_players(self) -> None:
        sitting, palette = self.sitting, self.board.palette
        for seat, line in zip(Seat, self._panel.players, strict=True):
            line.show(commentary.player_line(sitting, seat, palette))
        swap2 = "Swap2" if self.state.terms.opening is Opening.SWAP2 else ""
        heading = commentary.game_heading(self.state.rules, swap2)
        if self.state.clock and not self.panel_region:
            clocks = [commentary.player_line(sitting, seat, palette, named=False) for seat in Seat]
            heading = Content.assemble(*clocks, rule_name(self.state.rules.rule))
        self.heading.show(heading)

    def _tick(self) -> None:
        """Only the lines whose text changes are redrawn, and never the board."""
        self.sitting.match.check_time()
        self._show_players()
        low = {seat for seat in self.sitting.seats if commentary.is_low_on_time(self.sitting, seat)}
        if low - self._low_on_time:
            self._ring()
        self._low_on_time = low
        self._ticks += 1
        running = self.state.clock and self.state.clock.running is not None
        if running and self.sitting.autosave and self._ticks % _TICKS_A_SAVING == 0:
            self.sitting.autosave.save()

    def _ring(self) -> None:
        if self.gomoku.settings.bell:
            self.app.bell()

    def _show_result(self) -> None:
        """Not over the help or a question: when they close, it is tried again."""
        if self.state.outcome and self.is_active and self._unsubscribe:
            from gomoku_app.ui.screens.result import ResultScreen

            self.app.push_screen(ResultScreen(self))
