"""Setting up any position, stone by stone."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.text import _
from gomoku_app.text.game import colour_name
from gomoku_app.ui import commentary
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import Line


class SetupScreen(BoardScreen):
    def __init__(
        self, position: Position, palette: Palette, done: Callable[[Position | None], None]
    ) -> None:
        self._advice = Line().add_class("panel")
        super().__init__(Picture(position), palette, self._advice)
        self._stones, self._to_move, self._done = position.stones, position.to_move, done
        self._placing = Colour.BLACK

    def on_mount(self) -> None:
        self.redraw()

    def about(self) -> list[str]:
        return [_("Place stones of either colour. Placing one on a stone takes that stone away.")]

    def place(self, move: Move) -> None:
        if isinstance(move, Point):
            self._stones = self._stones.put(move, None if self._stones[move] else self._placing)
            self.redraw()

    def take_paste(self, event: object) -> None:
        self.warn(_("Paste a position on the analysis board."))

    def redraw(self) -> None:
        position = self._position()
        self.show(Picture(position, placing=self._placing))
        self.heading.show(commentary.game_heading(position.rules, _("Set up")))
        state = _("Placing {placing}. {to_move} will be to move.").format(
            placing=colour_name(self._placing), to_move=colour_name(self._to_move)
        )
        self._advice.show(Content.assemble((state, "bold"), "\n\n", *self.about()))
        self.say(state)
        commands: list[tuple[str, Callable[[], object], str, str]] = [
            ("b", partial(self._take, Colour.BLACK), _("Black"), _("Place black stones")),
            ("w", partial(self._take, Colour.WHITE), _("White"), _("Place white stones")),
            ("t", self._change_turn, _("Turn"), _("Change who is to move")),
            ("x", self._clear, _("Clear"), _("Take every stone away")),
            ("d", lambda: self._done(self._position()), _("Done"), _("Study this position")),
        ]
        self.offer_commands(
            [
                *(Command(key, run, key, *words) for key, run, *words in commands),
                *self.board_commands(),
                self.help_command(),
                Command("q", self._cancel, "q", _("Cancel"), _("Go back without this position")),
            ]
        )

    def _position(self) -> Position:
        black, white = (self._stones.of(colour) for colour in Colour)
        return Position.set_up(self._stones.rules, black, white, self._to_move)

    def _take(self, colour: Colour) -> None:
        self._placing = colour
        self.redraw()

    def _change_turn(self) -> None:
        self._to_move = self._to_move.other
        self.redraw()

    def _clear(self) -> None:
        self._stones = Position.empty(self._stones.rules).stones
        self.redraw()

    def _cancel(self) -> None:
        self.confirm(_("Drop this set-up?"), _("Drop it"), _("Stay"), lambda: self._done(None))
