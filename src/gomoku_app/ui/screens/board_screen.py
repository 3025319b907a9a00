"""What every screen with a board has: its parts, and the ways to choose a point."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.widget import Widget

from gomoku_app.game import GomokuError, Move, Point, Position, Record
from gomoku_app.game.notation import parse_move
from gomoku_app.text import _, explain, plain
from gomoku_app.text.game import move_name
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.plan import Plan, plan_again
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.status import Status
from gomoku_app.ui.window import share

_ARROWS = {"left h": (-1, 0), "right l": (1, 0), "up k": (0, 1), "down j": (0, -1)}


class BoardScreen(BaseScreen[None]):
    """A subclass supplies the side panel and `place`."""

    AUTO_FOCUS = "Board"
    DEFAULT_CSS = """
    BoardScreen #cursor { text-align: center; text-style: bold; color: $accent; }
    """

    def __init__(self, picture: Picture, palette: Palette, panel: Widget) -> None:
        super().__init__()
        self.board = Board(picture)
        self.panel, self._palette = panel, palette
        self.heading = Line(id="heading")
        self.status = Status(self._place_typed)
        self.key_bar = KeyBar()
        # None in a window too narrow for the panel, which until the first layout it is not.
        self.panel_region: Region | None = Region(0, 0, 1, 1)
        self._cursor_name = Line(id="cursor")
        self._commands: Sequence[Command] = ()
        self._clicked: Point | None = None

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.board, self.panel)
        yield from (self._cursor_name, self.status, self.key_bar)

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._name_cursor)

    def on_screen_resume(self) -> None:
        if self._palette != self.gomoku.palette:  # The settings changed meanwhile.
            self._palette = self.gomoku.palette
            plan_again(self)
            self.redraw()

    @property
    def layout(self) -> Layout:
        return Plan(self._places)

    def place(self, move: Move) -> None:
        """The player chose this move. A GomokuError is shown to them."""
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        return self._commands

    def offer_commands(self, commands: Sequence[Command]) -> None:
        self._commands = commands
        self.key_bar.show(commands)

    def board_commands(self) -> list[Command]:
        return [
            *(Command(keys, partial(self.board.move_cursor, *by)) for keys, by in _ARROWS.items()),
            Command("", self.board.focus, _("Arrows, hjkl"), help=_("Move the cursor")),
            Command(
                "enter space",
                lambda: self.try_to_place(self.board.cursor),
                "Enter",
                _("Place"),
                _("Place a stone. Space or a click does too"),
            ),
            Command(
                "colon",
                self.status.type,
                ":",
                _("Type"),
                _("Type a point: h8, or 8 8 for column and row"),
            ),
        ]

    def show(self, picture: Picture) -> None:
        resized = picture.position.rules != self.board.rules
        self.board.picture = picture
        self._name_cursor()
        if resized:
            plan_again(self)

    def say(self, message: str, style: str = "") -> None:
        self.status.say(message, style)

    def warn(self, trouble: GomokuError | str) -> None:
        self.say(trouble if isinstance(trouble, str) else explain(trouble), "bold $warning")

    def step(self, by: int) -> None:
        """The wheel was turned over a board that does not scroll."""

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        if self.is_active:
            self.step(event.by)

    def redraw(self) -> None:
        """Show everything anew."""
        raise NotImplementedError

    def copy_moves(self, start: Position, moves: Sequence[Move]) -> None:
        """Through the terminal, so that it reaches the player's own clipboard over SSH too."""
        from gomoku_app.records import Format, write
        from gomoku_app.records.formats.movelist import packed

        if start != Position.empty(start.rules):  # A move list cannot hold set-up stones.
            text = write([Record.of_moves(start, moves)], Format.SGF).data.decode()
        elif not (text := packed(moves)):
            self.warn(_("There are no moves to copy."))
            return
        self.app.copy_to_clipboard(text)
        self.say(_("Copied: {text}").format(text=plain(text)))

    def take_paste(self, event: events.Paste) -> None:
        if self.status.is_typing:
            self.status.type(event.text.strip())
        else:
            super().take_paste(event)

    def take_key(self, event: events.Key) -> bool:
        if not self.status.is_typing or event.key == "question_mark":
            return super().take_key(event)
        self.status.take_key(event)
        return True

    def on_board_clicked(self, event: Board.Clicked) -> None:
        if not self.is_active:
            return
        self.status.stop_typing()
        if self.gomoku.settings.confirm_clicks and event.point != self._clicked:
            self._clicked = self.board.cursor = event.point
            self.say(_("Click it again to play there."))
        else:
            self._clicked = None
            self.try_to_place(event.point)

    def try_to_place(self, move: Move) -> None:
        if isinstance(move, Point) and move in self.board.rules:
            self.board.cursor = move
        try:
            self.place(move)
        except GomokuError as error:
            self.warn(error)

    def _place_typed(self, typed: str) -> None:
        try:
            self.try_to_place(parse_move(typed, self.board.rules))
        except GomokuError as error:
            self.warn(error)

    def _name_cursor(self) -> None:
        self._cursor_name.show(move_name(self.board.cursor))

    def _places(self, window: Size) -> dict[Widget, Region]:
        places = share(window, self.board.rules, self.board.palette)
        if bool(places.panel) != bool(self.panel_region):
            self.call_later(self.redraw)
        self.panel_region = places.panel
        return {
            self.heading: places.heading,
            self.board: places.board,
            self._cursor_name: places.cursor,
            self.status: places.status,
            self.key_bar: places.key_bar,
            **({self.panel: places.panel} if places.panel else {}),
        }
