"""A game in progress. The screen forwards input to the session, and shows its state."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from gomoku_app.ai.levels import searches
from gomoku_app.game import PASS, GomokuError, Move, Point, Position
from gomoku_app.play.phases import COUNTS, Choice
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request
from gomoku_app.text import _, explain
from gomoku_app.text.game import game_title, move_name, rules_in_full
from gomoku_app.text.play import clock_face
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.screen import PlacingScreen
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.game import commentary, keys
from gomoku_app.ui.game.after_game import AfterGame
from gomoku_app.ui.game.coach import Coach
from gomoku_app.ui.game.computer import Computer, Explanation, bot_to_act
from gomoku_app.ui.game.opening_marks import CountButtons, with_opening
from gomoku_app.ui.game.panel import MoveList, PlayerCard, card_of, is_low_on_time
from gomoku_app.ui.jobs import JobRunner
from gomoku_app.ui.services import Services
from gomoku_app.ui.session import Session
from gomoku_app.ui.terminal.app import palette_of
from gomoku_app.ui.widgets.caption import Caption, titled
from gomoku_app.ui.widgets.lists import ActionList

_TICK = 0.2  # Seconds, like those below.
_LONGEST_SAVING = 2.0
_BEFORE_PREPARING = 0.3


class GameScreen(PlacingScreen):
    """The screen of every game. It is made once and reused, since its Buttons are slow to make."""

    BINDINGS = keys.GAME_KEYS
    WHY_NOT = keys.WHY_NOT
    DEFAULT_CSS = "GameScreen Panel ActionList { margin: 0 0 1 0; }"

    state: var[MatchState] = var(None, init=False, always_update=True)  # type: ignore[arg-type]
    aids: var[frozenset[str]] = var(frozenset(), init=False)  # Of "threats", "guard" and "hints".

    def __init__(self, services: Services, session: Session) -> None:
        super().__init__(services, session.state.position)
        self.session = session
        self.set_reactive(GameScreen.state, session.state)
        self.coach, self._cards = Coach(services), (PlayerCard(), PlayerCard())
        self._turn, self._moves, self._counts = Caption(classes="title"), MoveList(), CountButtons()
        self._computer = Computer(services, session.state)
        self._thinking = JobRunner(self, services)
        self._question: object = None  # What the computer was last asked.
        # Why the computer moved, by the position that it left, so undo and redo find it again.
        self._reasons: dict[Position, Explanation] = {}
        self._possible = keys.possible_actions(session.state, session)
        self._low_on_time: set[Seat] = set()
        self._times_shown: object = None
        self._after_game = AfterGame(services)

    def compose_panel(self) -> ComposeResult:
        yield from (*self._cards, self._turn, self.coach)
        yield ActionList("answer", "choose", can_focus=False)
        yield from (self._counts, self._moves, self._after_game)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_TICK, self._tick, pause=True)
        self.set_timer(_BEFORE_PREPARING, self.services.storage.prepare)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.call_later(self._show_result)

    def resume(self) -> None:
        session, settings = self.session, self.services.settings
        session.run_clocks(True)
        session.listener = self
        chosen = {"threats": settings.threats, "guard": settings.guard}
        # Two people get no help until they ask for it, whatever one of them has chosen alone.
        is_alone = len(session.seats) < 2 and not session.state.terms.undo_needs_consent
        self.state = session.state
        self.aids = frozenset(aid for aid, is_on in chosen.items() if is_on and is_alone)
        self._note_if_unrated()

    def suspend(self) -> None:
        self.session.listener = None
        self._ticker.pause()
        self._stop_computer()
        self._computer.close()
        self.coach.position, self.typed = None, ""
        self.session.run_clocks(False)

    def leave(self) -> None:
        self.session.leave()

    def about(self) -> list[str]:
        rule = self.state.terms.opening.rule
        opening = _(rule.about) if rule.about else f"{_(rule.title)}: {_(rule.summary)}"
        return [*rules_in_full(self.state.rules), *([opening] if rule.first else [])]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose":
            is_chooser = self.state.to_act in self.session.seats
            return is_chooser and parameters[0] in self.state.turn.choices
        return self._possible.get(action, True)

    # From the session and the workers to the state.

    def on_session_changed(self, event: Session.Changed) -> None:
        if event.session.listener is self:
            if event.saving and event.state.turn_id != self.state.turn_id:
                self._draw_once_saved(event.saving)
            self.state = event.state
            self._note_if_unrated()

    def on_session_refused(self, event: Session.Refused) -> None:
        self.warn(event.error)

    def on_computer_decided(self, event: Computer.Decided) -> None:
        """Submit the computer's actions, unless the game has moved on since it was asked."""
        if event.state.turn_id != self.session.state.turn_id:
            return
        if event.explanation:
            self._reasons[event.explanation.position] = event.explanation
        if event.was_cut_short and commentary.is_rated(self.session):
            self._submit(Request.OFF_STRENGTH)
        for action in event.actions:
            self._submit(action, event.seat, self.session.state.turn_id)

    def on_computer_failed(self, event: Computer.Failed) -> None:
        """Stop the clocks, and say why the computer could not move."""
        self.session.listener = None  # So that stopping the clock does not wipe the message.
        self.session.run_clocks(False)
        self.session.listener = self
        self.set_reactive(GameScreen.state, self.session.state)
        self._question = None
        self.coach.commentary = Content.styled(explain(event.error), "$warning")
        advice = _("The computer could not move. Press ! to try again. The game is kept.")
        self.warn(event.error if self.has_class("-narrow") else advice)

    def on_coach_changed(self) -> None:
        self._show_board()
        for move in self.coach.remark.slide.good if self.coach.remark else ():
            self.board.cursor = move if isinstance(move, Point) else self.board.cursor

    def on_coach_checked(self, event: Coach.Checked) -> None:
        """Play a move that the guard has looked at, or first ask if it found a danger."""
        if event.position != self.state.position:
            return
        play = partial(self._submit, event.move, None, self.state.turn_id)
        if not event.danger:
            play()
        elif self._submit(Request.HINT):  # Being stopped is as good as a hint, in any game.
            yes = _("Play {move}").format(move=move_name(event.move))
            self.confirm(ConfirmScreen(event.danger.text.plain, yes, _("Think again")), play)

    # From the state to the widgets.

    def watch_state(self, before: MatchState, state: MatchState) -> None:
        """Bring every widget up to date with the game, and set the computer thinking."""
        session = self.session
        if state.terms is not before.terms:
            self._computer.close()
            self._computer, self._reasons = Computer(self.services, state), {}
        if not state.moves and state.turn_id != before.turn_id:
            self.board.cursor = self.board.rules.centre
        self._possible = keys.possible_actions(state, session)
        if session.needs_ticks and session.listener:
            self._ticker.resume()
        else:
            self._ticker.pause()
        self._counts.display = bool(self._possible["announce"])
        self.refresh_bindings()
        self._ask_computer()
        self.coach.position = state.position
        self._moves.moves = state.moves
        number = _("Move {number}").format(number=len(state.moves) + (not state.outcome))
        turn = commentary.whose_turn(state, session)
        self._turn.text = Content.assemble(turn, (f" · {number}", "not bold $quiet"))
        self.warn(commentary.news(before, state, session))
        if why := commentary.unrated_news(before, state, session):
            self.say(why, "$quiet")
        self._show_players()
        self._show_board()
        has_moved = len(before.turns) < len(state.turns) and before.to_act not in session.seats
        if has_moved and session.you:
            self._ring()
        self._show_result()

    def watch_aids(self, aids: frozenset[str]) -> None:
        self.coach.shows_threats = "threats" in aids
        self._show_players()

    def _show_board(self) -> None:
        """Draw the position with the coach's and the opening's marks, and set the status line."""
        state, moves, may_place = self.state, self.state.moves, self._possible["place"]
        placing = state.position.to_move if may_place else None
        reason = self._reasons.get(state.position) if self.session.you else None
        lit = reason.stones if reason and not state.outcome else frozenset()
        picture = Picture(state.position, moves[-1] if moves else None, placing, lit=lit)
        picture = with_opening(self.coach.marked(picture), state.turn)
        is_game = picture.position == state.position  # And not a hint's line.
        self.board.picture = picture.numbered(moves) if is_game and self._is_numbered else picture
        self.board.show_cursor = is_game and not (state.outcome or state.turn.choices)
        turn = commentary.whose_turn(state, self.session)
        self.status.summary = f"{turn} · {self.coach.render().plain}"
        is_new = may_place and len(moves) < 2
        tip = _("Click to play, or use the arrows and Enter, or type a point: {point}")
        centre = state.rules.centre
        example = centre.step((1, 0)) if state.position[centre] else centre
        self.status.tip = tip.format(point=move_name(example)) if is_new else ""

    def _show_players(self) -> None:
        """Show all that changes with the time. The board is never redrawn for it."""
        state, now = self.state, self.services.now()
        cards = [card_of(state, seat, now, palette_of(self)) for seat in Seat]
        for widget, card in zip(self._cards, cards, strict=True):
            widget.card = card
        title, *details = game_title(state.rules)
        guard = _("Guard on") if "guard" in self.aids else ""
        rated = commentary.rated_or_not(state, self.session)
        heading = titled(title, *details, rated, *commentary.opening_names(state), guard)
        if state.clock and self.has_class("-narrow"):
            heading = Content("  ").join([*(c.stone + " " + c.clock for c in cards), heading])
        self.heading.text = heading
        if waiting := self.session.waiting_for():
            self.coach.commentary = Content.styled(waiting, "$warning")
        elif self._question:
            self.coach.commentary = Content(commentary.note(state, self.session, self._reasons))

    def _show_result(self) -> None:
        """Open the result if the game is over. Under the help or a question, it waits for them."""
        session, state = self.session, self.state
        if state.outcome and self.is_active and session.listener and state is session.state:
            self._after_game.show(self, session, self.action_undo)

    def _draw_once_saved(self, saving: Future[None]) -> None:
        """Hold the drawing back until a move is saved, so that no stone that was seen is lost."""

        async def release() -> None:
            with held:
                await asyncio.wait([asyncio.wrap_future(saving)], timeout=_LONGEST_SAVING)
            # By now the result may be over this screen, or the app may have closed them all.
            for screen in (self, *self.app.screen_stack[-1:]):
                screen.check_idle()

        held = ExitStack()
        held.enter_context(self.app.batch_update())
        self.run_worker(release)  # type: ignore[arg-type]

    def _tick(self) -> None:
        """Update the clocks, and ring once when a player here runs low on time."""
        self.session.tick()
        now, clock = self.services.now(), self.state.clock
        faces = [clock_face(clock.left(seat, now)) for seat in Seat if clock]
        if (shown := (faces, self.session.waiting_for())) != self._times_shown:
            self._times_shown = shown
            self._show_players()
        low = {seat for seat in self.session.seats if is_low_on_time(self.state, seat, now)}
        if low - self._low_on_time:
            self._ring()
        self._low_on_time = low

    def _ring(self) -> None:
        if self.services.settings.bell:
            self.app.bell()

    def _ask_computer(self) -> None:
        """Start the computer thinking or pondering, unless it has been asked about this turn."""
        if self._question != (question := (self.state.turn_id, self.state.offer)):
            self._stop_computer()
            self._question = question
            if (seat := bot_to_act(self.state)) is not None:
                self._thinking.start(partial(self._computer.think, self.state, seat))
            elif self._computer.ponders(self.state):
                self._thinking.start(partial(self._computer.ponder, self.state))

    def _stop_computer(self) -> None:
        self._thinking.drop()
        self._question = None

    # From the player to the session.

    def place(self, move: Move) -> None:
        """Play the player's move, or first have the guard look at it if that is on."""
        state = self.state
        if not self.session.seats or self.coach.leave_line():
            return
        if self.coach.checking is not None:
            self.warn(_("Still checking {move}.").format(move=move_name(self.coach.checking)))
        elif (
            "guard" in self.aids
            and self._possible["hint"]
            and not state.position.play(move).outcome
        ):
            self.coach.check(move)
        else:
            self._submit(move)

    def action_pass(self) -> None:
        self.try_to_place(PASS)

    def action_choose(self, choice: str) -> None:
        self._submit(Choice(choice))

    def action_announce(self, count: int) -> None:
        self._submit(COUNTS[count - 1])

    def action_answer(self, accepts: bool) -> None:
        assert self.state.offer
        self._submit(Request.ACCEPT if accepts else Request.DECLINE, self.state.offer.seat.other)

    def action_undo(self) -> None:
        # With two people at the keyboard, it is the one who has just moved who takes it back.
        last_mover = self.state.turns[-2:][0].seat
        seat = last_mover if last_mover in self.session.seats else None
        question = _("After an undo, this game is not rated. Take the move back?")
        self._unrating(question, partial(self._submit, Request.UNDO, seat))

    def action_redo(self) -> None:
        self._submit(Request.REDO)

    def action_draw(self) -> None:
        self._submit(Request.DRAW)

    def action_resign(self) -> None:
        resign = partial(self._submit, Request.RESIGN, self.session.own_seat)
        dialog = ConfirmScreen(_("Resign this game?"), _("Resign"), _("Keep playing"))
        self.confirm(dialog, resign)

    def action_abort(self) -> None:
        question = _("Abort this game? It will have no result.")
        self.confirm(ConfirmScreen(question, _("Abort"), _("Keep playing")), self.session.abort)

    def action_hurry(self) -> None:
        """Make the computer move now, or try again if it failed."""
        seat = bot_to_act(self.state)
        if self._question and seat is not None and searches(self.state.terms.players[seat].bot):
            question = _("If you hurry the computer, this game is not rated. Hurry it?")
            self._unrating(question, self._thinking.hurry)
        elif self._question:
            self._thinking.hurry()
        else:  # It has failed, and tries again.
            self.resume()

    def action_hint(self) -> None:
        """Show the next step of a hint, asking first if that changes the kind of game."""

        def allow() -> None:
            if self._possible["hint"]:
                self.aids |= {"hints"}
                self.action_hint()

        def give() -> None:
            if self._possible["hint"] and self._submit(Request.HINT):
                self.coach.give_hint()

        if len(self.session.seats) > 1 and "hints" not in self.aids:
            self.confirm(
                ConfirmScreen(_("Allow hints in this game?"), _("Allow"), _("Cancel")), allow
            )
        else:
            self._unrating(_("After a hint, this game is not rated. Take one?"), give)

    def action_threats(self) -> None:
        on = _("Threats are shown: points where one more stone would soon win.")
        question = _("With the threats shown, this game is not rated. Show them?")
        self._unrating(question, partial(self._switch, "threats", on, _("Threats are hidden.")))

    def action_guard(self) -> None:
        """Turn the guard against losing moves on or off. In a rated game, ask first."""
        on = _("The guard is on. It warns you before a move that loses by force.")
        question = _("With the guard on, this game is not rated. Turn it on?")
        self._unrating(question, partial(self._switch, "guard", on, _("The guard is off.")))

    def action_numbers(self) -> None:
        self.services.remember(move_numbers=not self._is_numbered)
        self._show_board()

    def action_copy(self) -> None:
        self.copy_moves(self.state.terms.start, self.state.moves)

    def action_back(self) -> None:
        """Leave a hint's line, or else the game. Ask first if leaving would end the game."""
        if self.coach.leave_line():
            return
        leave = partial(self.go, self.session.way_back())
        if not self.session.leaving_costs:
            leave()
        elif not self.session.leaving_resigns:
            question = _("If you leave the board, the game waits but is not rated. Leave it?")
            self.confirm(ConfirmScreen(question, _("Yes, unrated"), _("Keep it rated")), leave)
        elif self.session.can_abort:
            self.action_abort()
        else:
            question = _("If you leave now, you lose this game.")
            dialog = ConfirmScreen(question, _("Resign and leave"), _("Keep playing"))
            self.confirm(dialog, leave)

    @property
    def _is_numbered(self) -> bool:
        return self.services.settings.move_numbers

    def _switch(self, aid: str, on: str, off: str) -> None:
        """Turn an aid on or off, and say so with one of the two sentences."""
        self.aids ^= {aid}
        if len(self.session.seats) < 2:
            self.services.remember(None, **{aid: aid in self.aids})
        self._note_if_unrated()
        self.call_later(self.say, on if aid in self.aids else off)

    def _submit(self, action: Action, seat: Seat | None = None, turn_id: int | None = None) -> bool:
        """Send an action to the referee. Show any refusal, and return whether there was none."""
        try:
            seat = self.session.own_seat if seat is None else seat
            self.session.submit(seat, action, turn_id or self.state.turn_id)
        except GomokuError as error:
            self.warn(error)
            return False
        return True

    def _unrating(self, question: str, then: Callable[[], object]) -> None:
        """Do something that would stop the game from being rated, asking first if it is rated."""
        if commentary.is_rated(self.session) and not self.state.outcome:
            self.confirm(ConfirmScreen(question, _("Yes, unrated"), _("Keep it rated")), then)
        else:
            then()

    def _note_if_unrated(self) -> None:
        """Tell the referee of anything outside the game that keeps it from being rated."""
        if commentary.is_rated(self.session) and not self.session.state.outcome:
            turn_id = self.session.state.turn_id
            if self._computer.is_off_strength(self.session.state):
                self._submit(Request.OFF_STRENGTH, turn_id=turn_id)
            elif self.aids & {"threats", "guard"}:
                self._submit(Request.HINT, turn_id=turn_id)
