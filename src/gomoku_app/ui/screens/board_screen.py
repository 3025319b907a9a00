"""What every screen with a board has: its layout, the cursor keys, and typed points."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.layout import Layout
from textual.widget import Widget

from gomoku_app.game import GomokuError, Move, Point, Position, Record
from gomoku_app.game.notation import parse_move
from gomoku_app.text import _, explain, plain
from gomoku_app.text.game import move_name
from gomoku_app.ui.drawing.look import Picture
from gomoku_app.ui.drawing.palette import Palette
from gomoku_app.ui.drawing.view import View
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.widgets.board import Board
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.plan import Plan, plan_again

_PANEL_WIDTHS = range(26, 37)
_SHORTEST_PANEL = 17
_CURSOR_WIDTH = 5
_LONGEST_ENTRY = 24
_ARROWS = {"left h": (-1, 0), "right l": (1, 0), "up k": (0, 1), "down j": (0, -1)}


class BoardScreen(BaseScreen[None]):
    """A subclass supplies the side panel and `place`."""

    AUTO_FOCUS = "Board"
    DEFAULT_CSS = """
    BoardScreen #cursor { text-align: center; text-style: bold; color: $accent; }
    """

    def __init__(self, picture: Picture, palette: Palette, panel: Widget) -> None:
        super().__init__()
        self.board = Board(picture, palette)
        self.panel = panel
        self.heading = Line(id="heading")
        self.status = Line(id="status")
        self.key_bar = KeyBar()
        # None in a window too narrow for the panel, which until the first layout it is not.
        self.panel_region: Region | None = Region(0, 0, 1, 1)
        self._cursor_name = Line(id="cursor")
        self._commands: Sequence[Command] = ()
        self._typed: str | None = None
        self._clicked: Point | None = None

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.board, self.panel)
        yield from (self._cursor_name, self.status, self.key_bar)

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._name_cursor)

    def on_screen_resume(self) -> None:
        if self.board.palette != self.gomoku.palette:  # The settings changed meanwhile.
            self.board.palette = self.gomoku.palette
            plan_again(self.board)
            plan_again(self)
            self.redraw()

    @property
    def layout(self) -> Layout:
        return Plan(self._places)

    @property
    def is_typing(self) -> bool:
        return self._typed is not None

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
                partial(self._show_typed, ""),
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
        if self._typed is None:
            self.status.show(Content.styled(message, style))

    def warn(self, trouble: GomokuError | str) -> None:
        self.say(trouble if isinstance(trouble, str) else explain(trouble), "bold $warning")

    def redraw(self) -> None:
        """Show everything anew."""
        raise NotImplementedError

    def copy_moves(self, start: Position, moves: Sequence[Move]) -> None:
        """Through the terminal, so that it reaches the player's own clipboard over SSH too."""
        from gomoku_app.records import Format, write
        from gomoku_app.records.movelist import packed

        if start != Position.empty(start.rules):  # A move list cannot hold set-up stones.
            text = write([Record.of_moves(start, moves)], Format.SGF).data.decode()
        elif not (text := packed(moves)):
            self.warn(_("There are no moves to copy."))
            return
        self.app.copy_to_clipboard(text)
        self.say(_("Copied: {text}").format(text=plain(text)))

    def take_paste(self, event: events.Paste) -> None:
        if self._typed is None:
            super().take_paste(event)
        else:
            self._show_typed((self._typed + plain(event.text.strip()))[:_LONGEST_ENTRY])

    def take_key(self, event: events.Key) -> bool:
        if self._typed is None:
            return super().take_key(event)
        if event.key == "enter":
            self._place_typed(self._typed)
        elif event.key == "escape" or (event.key == "backspace" and not self._typed):
            self._show_typed(None)
        elif event.key == "backspace":
            self._show_typed(self._typed[:-1])
        elif event.key == "question_mark":
            self.show_help()
        elif event.is_printable and event.character:
            self._show_typed((self._typed + event.character)[:_LONGEST_ENTRY])
        return True

    def on_board_clicked(self, event: Board.Clicked) -> None:
        self._show_typed(None)
        if self.gomoku.settings.confirm_clicks and event.point != self._clicked:
            self._clicked = self.board.cursor = event.point
            self.say(_("Click it again to play there."))
        else:
            self._clicked = None
            self.try_to_place(event.point)

    def _place_typed(self, typed: str) -> None:
        self._show_typed(None)
        if typed.strip():
            try:
                self.try_to_place(parse_move(typed, self.board.rules))
            except GomokuError as error:
                self.warn(error)

    def try_to_place(self, move: Move) -> None:
        if isinstance(move, Point) and move in self.board.rules:
            self.board.cursor = move
        try:
            self.place(move)
        except GomokuError as error:
            self.warn(error)

    def _show_typed(self, typed: str | None) -> None:
        if typed is not None:
            advice = "  " + _("Enter places it, Esc cancels")
            entry = _("Point:"), " ", (typed, "bold"), (" ", "reverse"), (advice, "$quiet")
            self.status.show(Content.assemble(*entry))
        elif self._typed is not None:
            self.status.show("")
        self._typed = typed

    def _name_cursor(self) -> None:
        self._cursor_name.show(move_name(self.board.cursor))

    def _places(self, window: Size) -> dict[Widget, Region]:
        rules, width = self.board.rules, window.width
        smallest = View.fitting(rules, Size(width - _PANEL_WIDTHS[0], 1000), self.board.palette)
        beside = smallest.is_whole
        # Without the panel, the status has to hold its notes as well.
        status_height = 1 if beside else 2
        room = Size(width - beside * _PANEL_WIDTHS[0], max(2, window.height - 2 - status_height))
        view = View.fitting(rules, room, self.board.palette)
        # A margin of wood to the right and below, where there is room for it.
        board = Size(
            min(view.size.width + 1, room.width),
            min(view.size.height + (view.cell.height == 1), room.height),
        )
        spare = width - board.width - 2  # A column free on each side.
        panel_width = clamp(spare, _PANEL_WIDTHS[0], _PANEL_WIDTHS[-1]) if beside else 0
        left = (width - board.width - panel_width) // 2
        status_y = 1 + room.height
        places: dict[Widget, Region] = {
            self.heading: Region(0, 0, width, 1),
            self.board: Region(left, 1 + (room.height - board.height) // 2, *board),
            self._cursor_name: Region(0, status_y, _CURSOR_WIDTH, 1),
            self.status: Region(_CURSOR_WIDTH, status_y, width - _CURSOR_WIDTH, status_height),
            self.key_bar: Region(0, status_y + status_height, width, 1),
        }
        if beside != bool(self.panel_region):
            self.call_later(self.redraw)
        self.panel_region = None
        if beside:
            height = min(room.height, max(board.height, _SHORTEST_PANEL))
            top = 1 + (room.height - height) // 2
            self.panel_region = Region(left + board.width, top, panel_width, height)
            places[self.panel] = self.panel_region
        return places
