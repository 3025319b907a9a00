"""The board: a grid of Buttons inside its rulers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from textual import events
from textual.geometry import Region, Size, clamp
from textual.layout import Layout
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from gomoku_app.game import Point, Rules
from gomoku_app.ui.board.drawing.canvas import Canvas
from gomoku_app.ui.board.drawing.look import Picture, Scene
from gomoku_app.ui.board.drawing.view import Cell, View, cells_for
from gomoku_app.ui.board.layout import ComputedLayout, lay_out_again
from gomoku_app.ui.board.point_button import PointButton
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.app import follow_palette, palette_of

_FRAME_SECONDS = 0.05
_LANDING_FRAMES = 3


class Board(Widget, can_focus=True):
    """A board that shows a `Picture`, with a cursor. Only the points that change are redrawn."""

    DEFAULT_CSS = "Board { width: auto; height: auto; }"

    picture: var[Picture] = var(None, init=False)  # type: ignore[arg-type]
    cursor = var(Point(0, 0), init=False)
    mouse: var[Point | None] = var(None, init=False)
    show_cursor = var(True, init=False)
    preview: var[Point | None] = var(None, init=False)  # A faint stone, for a typed point.
    drawn_as = var((Cell(2, 1), Palette()), init=False)  # For the legend, which follows it.

    @dataclass
    class Clicked(Message):
        point: Point
        chain: int = 1  # 2 for the second click of a double click.

    @dataclass
    class Wheeled(Message):
        by: int  # Down is forward.

    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self.palette = palette_of(self)
        self.set_reactive(Board.picture, picture)
        self.set_reactive(Board.cursor, self.rules.centre)
        self.view = self.view_in(Size(0, 0))
        self._canvas = Canvas(self.view, self.palette)
        self._buttons = {point: PointButton(point, self._drawing) for point in self.rules.points()}
        self._landing = self._undrawn = 0
        self._animation: Timer | None = None

    def compose(self) -> Iterable[Widget]:
        return list(self._buttons.values())

    def on_mount(self) -> None:
        follow_palette(self, self._change_palette)
        self._change_palette(palette_of(self))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.view_in(container).size.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.view_in(Size(width, container.height)).size.height

    @property
    def rules(self) -> Rules:
        return self.picture.position.rules

    @property
    def layout(self) -> Layout:
        return ComputedLayout(self._places)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self._canvas.line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def move_cursor(self, right: int, up: int) -> None:
        """Move the cursor by some points, stopping at the edges."""
        self.cursor = Point(
            clamp(self.cursor.column + right, 0, self.rules.width - 1),
            clamp(self.cursor.row + up, 0, self.rules.height - 1),
        )

    def watch_picture(self, old: Picture, new: Picture) -> None:
        """Show a new picture, scrolling to its last move and animating that."""
        if old.position.rules != self.rules:
            self._change_board()
        elif isinstance(new.last, Point) and new.last != old.last and self._is_hidden(new.last):
            self.cursor = new.last
        if old.position != new.position:
            self._animate_move(old, new)
        self._redraw()

    def watch_cursor(self, old: Point, new: Point) -> None:
        if self.view.showing(new) != self.view:
            lay_out_again(self)
        else:
            self._redraw([old, new])

    def watch_mouse(self, old: Point | None, new: Point | None) -> None:
        self._redraw(filter(None, (old, new, self.mouse)))

    watch_preview = watch_mouse

    def watch_show_cursor(self) -> None:
        self._redraw([self.cursor])

    def on_point_button_pressed(self, event: PointButton.Pressed) -> None:
        event.stop()
        if event.point in self.rules:
            self.post_message(self.Clicked(event.point, event.chain))

    def on_enter(self, event: events.Enter) -> None:
        self.mouse = event.node.point if isinstance(event.node, PointButton) else None

    def on_leave(self, event: events.Leave) -> None:
        if isinstance(event.node, PointButton) and event.node.point == self.mouse:
            self.mouse = None

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, -1)

    def _is_hidden(self, point: Point) -> bool:
        """Return whether a point is scrolled out of view. Before the first layout, none is."""
        return bool(self.size) and point not in self.view

    def _wheel(self, event: events.MouseEvent, up: int) -> None:
        """Scroll a board that does not fit. On one that fits, pass the wheel on as a message."""
        if not self.view.is_whole:
            sideways = event.shift or self.view.shown.height == self.rules.height
            self.move_cursor(*((-up, 0) if sideways else (0, up)))
        elif self.mouse:
            self.post_message(self.Wheeled(-up))

    def view_in(self, room: Size) -> View:
        """Return the view with the largest cells that fits the room."""
        board = Size(self.rules.width, self.rules.height)
        if self.palette.images:  # Sixel on the window's last line would scroll the window.
            room = room.with_height(min(room.height, self.app.size.height - 1))
        return View.fitting(board, cells_for(self.rules, self.palette), room)

    def _change_palette(self, palette: Palette) -> None:
        if palette != self.palette:
            self.palette = palette
            lay_out_again(self)

    def _change_board(self) -> None:
        """Add and remove Buttons for a new size of board. The rest are kept, as they are costly."""
        for point in [point for point in self._buttons if point not in self.rules]:
            self._buttons.pop(point).remove()
        missing = (point for point in self.rules.points() if point not in self._buttons)
        added = {point: PointButton(point, self._drawing) for point in missing}
        self._buttons |= added
        self.mount_all(added.values())
        self.set_reactive(Board.cursor, self.rules.centre)
        self.view = self.view_in(self.size).around(self.cursor)
        lay_out_again(self)

    def _places(self, room: Size) -> dict[Widget, Region]:
        """Fit the board to the room, and return the region of each Button that is in view."""
        fitting = self.view_in(room)
        if replace(fitting, corner=self.view.corner) != self.view:
            self.view = fitting.around(self.cursor)
        self.view = self.view.showing(self.cursor)
        self._redraw([])  # That is everything if the view has changed, and otherwise nothing.
        return {b: self.view.region(p) for p, b in self._buttons.items() if p in self.view}

    def _drawing(self, point: Point) -> list[Strip]:
        """Return the lines that a point's Button shows."""
        return [self._canvas.piece(point.column, y) for y in self.view.region(point).line_range]

    def _redraw(self, around: Iterable[Point] | None = None) -> None:
        """Refresh the points whose look has changed.

        With `around`, check only near those points.
        """
        if self._canvas.view != self.view or self._canvas.palette is not self.palette:
            self._canvas, around = Canvas(self.view, self.palette), None
        self.drawn_as = self.view.cell, self.palette
        # Once the game is over, the cursor would hide part of the winning line.
        is_over = self.picture.position.outcome and self.picture.placing is None
        cursor = self.cursor if self.show_cursor and not is_over else None
        ghost = self.preview or self.mouse
        scene = Scene(self.picture, cursor, ghost, self._landing, self._undrawn)
        if changed := self._canvas.paint(scene.look, cursor, around):
            self.refresh(*changed)

    def _animate_move(self, old: Picture, new: Picture) -> None:
        """Animate a new stone landing, and then any winning line. The next move cuts it short."""
        self._landing = self._undrawn = 0
        if self._animation:
            self._animation.stop()
        if not (self.palette.animated and isinstance(new.last, Point) and self.is_running):
            return
        if old.position.rules == self.rules and not old.position[new.last]:
            self._landing = _LANDING_FRAMES
            self._undrawn = max(map(len, new.winning_lines), default=0)
            self._animation = self.set_interval(_FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        """Advance the animation of a move by one frame, and stop its timer at the end."""
        if self._landing:
            self._landing -= 1
        elif self._undrawn:
            self._undrawn -= 1
        elif self._animation:
            self._animation.stop()
        last, lines = self.picture.last, self.picture.winning_lines
        self._redraw([last] if isinstance(last, Point) and not lines else None)
