"""The screen for setting up any position, stone by stone."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.text import N_, _
from gomoku_app.text.game import colour_name, game_title
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.parts import Prose
from gomoku_app.ui.board.screen import PlacingScreen
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.routes import Back
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, paragraphs, titled
from gomoku_app.ui.widgets.lists import ActionList


class PositionEditor(PlacingScreen):
    """Edits a position, and passes it to `done` on closing if it has changed."""

    BINDINGS = [
        Binding("tab", "other_colour", N_("Other colour"), tooltip=N_("Place the other colour")),
        Binding(
            "minus", "other_turn", N_("Other turn"), False, tooltip=N_("Change who is to move")
        ),
        Binding("delete,d", "clear", N_("Clear"), tooltip=N_("Take every stone away")),
        Binding("ctrl+s", "finish", N_("Done"), tooltip=N_("Study this position")),
    ]

    position: var[Position] = var(None, init=False)  # type: ignore[arg-type]
    placing = var(Colour.BLACK, init=False)

    def __init__(
        self, services: Services, position: Position, done: Callable[[Position], None]
    ) -> None:
        super().__init__(services, position)
        self._given, self._done = position, done
        self.set_reactive(PositionEditor.position, position)
        self._title, self._prose = Caption(classes="title"), Prose(is_short=True)

    def compose_panel(self) -> ComposeResult:
        yield from (self._title, self._prose)
        yield ActionList("other_colour", "other_turn", "clear", "finish", can_focus=False)

    def resume(self) -> None:
        self.heading.text = titled(_("Set up a position"), *game_title(self.position.rules))
        self.watch_position()

    def keep_edits(self) -> None:
        """Hand the position to the analysis board, if it has changed."""
        if self.position != self._given:
            self._given = self.position
            self._done(self.position)

    def about(self) -> list[str]:
        return [_("Place stones of either colour. Placing one on a stone takes that stone away.")]

    def watch_position(self) -> None:
        """Show the stones, the colour being placed, and who will move first."""
        position, rules = self.position, self.position.rules
        self.board.picture = Picture(position, placing=self.placing)
        placing = _("Placing {colour}").format(colour=colour_name(self.placing, rules))
        turn = _("{colour} will move first.").format(colour=colour_name(position.to_move, rules))
        self._title.text, self._prose.caption.text = placing, paragraphs(turn, *self.about())
        self.status.summary = f"{placing} · {turn}"

    watch_placing = watch_position

    def place(self, move: Move) -> None:
        """Put a stone on an empty point, or take away the stone that is there."""
        if isinstance(move, Point):
            stones = self.position.stones.put(move, None if self.position[move] else self.placing)
            black, white = (stones.of(colour) for colour in Colour)
            self.position = Position.set_up(stones.rules, black, white, self.position.to_move)

    def on_paste(self, event: events.Paste) -> None:
        """Refuse a paste, which would replace the position being set up."""
        event.stop()
        self.warn(_("Paste a position on the analysis board."))

    def action_other_colour(self) -> None:
        self.placing = self.placing.other

    def action_other_turn(self) -> None:
        black, white = (self.position.stones.of(colour) for colour in Colour)
        self.position = Position.set_up(self.board.rules, black, white, self.position.to_move.other)

    def action_clear(self) -> None:
        self.position = Position.set_up(self.board.rules, (), (), self.position.to_move)

    def action_finish(self) -> None:
        self.go(Back())  # Leaving hands the position over.

    def action_back(self) -> None:
        """Leave, after asking whether to keep the position if it has changed."""

        def answered(is_kept: bool) -> None:
            if not is_kept:
                self.position = self._given
            self.action_finish()

        if self.position == self._given:
            self.action_finish()
        else:
            question = _("Study this position?")
            self.ask(ConfirmScreen(question, _("Study it"), _("Discard it"), True), answered)
