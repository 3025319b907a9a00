"""What every screen with a board has: its layout, and the ways to choose a point."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.reactive import var
from textual.widget import Widget

from gomoku_app.game import GomokuError, Move, Point, Position, Record
from gomoku_app.game.notation import parse_move
from gomoku_app.text import N_, _, explain, plain
from gomoku_app.text.game import move_name
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.frame import Frame, frame_for
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.layout import ComputedContainer
from gomoku_app.ui.board.legend import Legend
from gomoku_app.ui.board.parts import CursorName, Panel, Status
from gomoku_app.ui.board.typed_points import STEP_KEYS, typed_further
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.jobs import Job
from gomoku_app.ui.screen import Answer, BaseScreen, FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Heading
from gomoku_app.ui.widgets.key_bar import KeyBar

PLACE = Binding("enter,space", "place", N_("Place"), tooltip=N_("Place a stone. A click does too"))
PASS_TURN = Binding("p", "pass", N_("Pass"), tooltip=N_("Pass. Two in a row draw the game"))
COPY = Binding("c", "copy", N_("Copy"), False, tooltip=N_("Copy the moves"))
NUMBERS = Binding("number_sign", "numbers", N_("Numbers"), False, tooltip=N_("Number the stones"))
PLAY_ON = Binding(
    "greater_than_sign", "play_on", N_("Play on"), False, tooltip=N_("Play the computer from here")
)
ANALYSE = Binding("a", "analyse", N_("Analyse"), tooltip=N_("Open it on the analysis board"))
STEPS = [
    Binding("u,comma", "step(-1)", N_("Previous"), tooltip=N_("Go back a move")),
    Binding("r,full_stop", "step(1)", N_("Next"), tooltip=N_("Go forward a move")),
    Binding("pageup", "step(-10)", N_("Ten back"), False, tooltip=N_("Go back ten moves")),
    Binding("pagedown", "step(10)", N_("Ten forward"), False, tooltip=N_("Go forward ten moves")),
    Binding("home", "to_start", N_("Start"), False, tooltip=N_("Go to the start")),
    Binding("end", "to_end", N_("End"), False, tooltip=N_("Go to the end")),
]
_ARROWS = ("left", "right", "up", "down")
_CURSOR_NAME_WIDTH = 5
_MOST_EXTRA_STATUS_LINES = 3


class BoardScreen(FullScreen):
    """A screen with a board, a heading, a side panel, a status line and a key bar."""

    AUTO_FOCUS = ""  # Keys go straight to the screen.
    DEFAULT_CSS = """
    BoardScreen {
        KeyBar { dock: none; }
        &.-medium Legend, &.-high Legend { padding: 1 0; }
    }
    """

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__(services)
        self.board = Board(Picture(position))
        self.board.can_focus = False
        self.heading, self.status = Heading(), Status()
        self._panel, self._key_bar = Panel(), KeyBar()
        self.legend = Legend(self.board)
        self.cursor_name = CursorName()

    def compose_panel(self) -> ComposeResult:
        """Yield the widgets of the side panel."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with ComputedContainer(self._places):
            yield from (self.board, self.heading, self._key_bar)
            with self._panel:
                yield from self.compose_panel()
                yield self.legend
            yield from (self.cursor_name, self.status)

    def ask(self, dialog: BaseScreen[Answer], then: Callable[[Answer], object]) -> None:
        if isinstance(dialog, Dialog) and dialog.ABOUT_THE_BOARD:
            dialog.stand_in(self._panel_and_keys)
        super().ask(dialog, then)

    def say(self, message: str, style: str = "") -> None:
        """Show a message in the status line."""
        self.status.message = Content.styled(message, style)

    def warn(self, trouble: GomokuError | str) -> None:
        self.say(trouble if isinstance(trouble, str) else explain(trouble), "bold $warning")

    def on_job_failed(self, event: Job.Failed) -> None:
        self.warn(event.error)

    def copy_moves(self, start: Position, moves: Sequence[Move]) -> None:
        """Copy a game to the clipboard. The terminal does it, so it works over SSH too."""
        from gomoku_app.records import Format, write
        from gomoku_app.records.formats.movelist import packed

        if start != Position.empty(start.rules):  # A move list cannot hold set-up stones.
            text = write([Record.of_moves(start, moves)], Format.SGF).data.decode()
        elif not (text := packed(moves)):
            self.warn(_("There are no moves to copy."))
            return
        self._copy_text(text)

    def copy_link(self, position: Position, moves: Sequence[Move]) -> None:
        """Copy a link that opens the game on gomocalc.com."""
        from gomoku_app.records.formats.movelist.writing import gomocalc_link

        try:
            self._copy_text(gomocalc_link(position, moves))
        except GomokuError as error:
            self.warn(error)

    def _frame(self, window: Size) -> Frame:
        return frame_for(window, self.board.view_in, self.heading.lines_in)

    def _panel_and_keys(self, window: Size) -> tuple[Region, Region]:
        frame = self._frame(window)
        return frame.panel, frame.keys

    def _places(self, window: Size) -> dict[Widget, Region]:
        """Return the region of each part of the screen. A narrow window has no panel."""
        frame = self._frame(window)
        lines = self.status.lines_in(frame.status.width - _CURSOR_NAME_WIDTH)
        more = clamp(lines - frame.status.height, 0, _MOST_EXTRA_STATUS_LINES)
        name, status = frame.status.grow((more, 0, 0, 0)).split_vertical(_CURSOR_NAME_WIDTH)
        return {
            self.board: frame.board,
            self.heading: frame.heading,
            self._key_bar: frame.keys,
            self.cursor_name: name,
            self.status: status,
            **({self._panel: frame.panel.shrink((0, 0, more, 0))} if frame.panel else {}),
        }

    def _copy_text(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(_("Copied: {text}").format(text=plain(text)))


class PlacingScreen(BoardScreen):
    """A board with a cursor, on which stones are placed by key, by click or by name."""

    BINDINGS = [
        Binding(
            "left,h",
            "move_cursor(-1, 0)",
            show=False,
            key_display="←↑↓→  hjkl",
            tooltip=N_("Move the cursor"),
            system=True,
        ),
        Binding("right,l", "move_cursor(1, 0)", show=False),
        Binding("up,k", "move_cursor(0, 1)", show=False),
        Binding("down,j", "move_cursor(0, -1)", show=False),
        PLACE,
        Binding(
            "colon",
            "type_point",
            N_("Type a point"),
            False,
            key_display="h8  8,8",
            tooltip=N_("Type a point and Enter. Two numbers are its column and row"),
        ),
    ]
    WHY_NOT: ClassVar[dict[str, str]] = {}  # For each action, what to say while it is disabled.

    typed = var("", init=False)

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__(services, position)
        # If the last key was h, j, k or l: that key, and where the cursor was before it.
        self._last_step: tuple[str, Point] | None = None
        self._clicked: Point | None = None

    def place(self, move: Move) -> None:
        """Play the move that the player chose. A GomokuError that this raises is shown to them."""
        raise NotImplementedError

    def on_mount(self) -> None:
        for name in ("cursor", "show_cursor", "picture"):  # Another size of board moves it too.
            self.watch(self.board, name, self._name_cursor)

    def watch_typed(self, typed: str) -> None:
        """Show the point that is being typed, in the status line and as a faint stone."""
        point = None
        with suppress(GomokuError):
            point = parse_move(typed.lstrip(":"), self.board.rules)
        self.board.preview = point if isinstance(point, Point) else None
        advice = _("Enter plays it, Esc cancels") if point else _("Type a point. Esc cancels")
        if len(typed) == 1 and (bound := self.active_bindings.get(typed)) and bound.enabled:
            advice = _("Press Enter for {command}, or type a row number")
            advice = advice.format(command=_(bound.binding.description))
        entry = (typed.lstrip(":").upper(), "bold"), (" ", "reverse"), "  ", (advice, "$primary")
        self.status.entry = Content.assemble(*entry) if typed else Content()
        self._name_cursor()

    def action_move_cursor(self, right: int, up: int) -> None:
        self.board.move_cursor(right, up)

    def action_place(self) -> None:
        self.try_to_place(self.board.cursor)

    def action_type_point(self) -> None:
        self.typed = ":"

    def drop_typed(self) -> str:
        """Cancel a half-typed point, and return what had been typed of it."""
        typed = self._last_step[0] if self._last_step else self.typed
        self.typed, self._last_step = "", None
        return typed

    def try_to_place(self, move: Move) -> None:
        """Move the cursor to a move and play it, or show why it cannot be played."""
        if isinstance(move, Point) and move in self.board.rules:
            self.board.cursor = move
        try:
            self.place(move)
        except GomokuError as error:
            self.warn(error)

    def on_board_clicked(self, event: Board.Clicked) -> None:
        """Play the clicked point, or with `confirm_clicks` first move the cursor there."""
        self.drop_typed()
        if self.services.settings.confirm_clicks and event.point != self._clicked:
            self._clicked = self.board.cursor = event.point
            self.say(_("Click it again to play there."))
        elif event.chain == 1 or self._clicked:  # A double click places one stone.
            self._clicked = None
            self.try_to_place(event.point)

    def on_paste(self, event: events.Paste) -> None:
        if self.typed.startswith(":"):
            event.stop()
            self.typed = f"{self.typed}{plain(event.text.strip())}"[:24]

    async def on_key(self, event: events.Key) -> None:
        """Collect the keys that spell a point. Those keys never reach the bindings."""
        typed, last_step = self.typed, self._last_step
        self._last_step = None
        if event.key in _ARROWS:
            self.typed = ""
            return
        character = (event.character or "") if event.is_printable else ""
        if last_step and character.isdigit():  # That step was the letter of a point.
            typed, self.board.cursor = last_step
        bound = self.active_bindings.get(event.key)
        is_command = bool(bound and (bound.enabled or character.isalpha()))
        if character and (further := typed_further(typed, character, self.board.rules, is_command)):
            self.typed = further
        elif typed and event.key in ("backspace", "escape"):
            self.typed = typed[:-1] if event.key == "backspace" else ""
        elif typed and event.key in ("enter", "space"):
            self.typed = ""
            await self._enter(typed)
        else:
            self.typed = ""
            if event.key in STEP_KEYS:
                self._last_step = event.key, self.board.cursor
            elif bound and not bound.enabled:
                self._say_why_not(bound.binding)
            return
        event.stop().prevent_default()

    async def _enter(self, typed: str) -> None:
        """Play the typed point. If only a command's letter was typed, run that command."""
        if typed.isalpha() and len(typed) == 1 and (bound := self.active_bindings.get(typed)):
            if not await self.app.run_action(bound.binding.action, bound.node):
                self._say_why_not(bound.binding)
        elif name := typed.lstrip(":").strip():
            try:
                self.try_to_place(parse_move(name, self.board.rules))
            except GomokuError as error:
                self.warn(error)

    def _say_why_not(self, binding: Binding) -> None:
        """Tell the player why a key does nothing just now."""
        if binding.action == PLACE.action:
            self.action_place()  # The referee's refusal gives the exact reason.
        elif reason := self.WHY_NOT.get(binding.action):
            self.warn(_(reason))

    def _name_cursor(self) -> None:
        """Show the name of the cursor's point beside the status line."""
        is_named = self.board.show_cursor and not self.typed
        self.cursor_name.text = move_name(self.board.cursor) if is_named else ""
