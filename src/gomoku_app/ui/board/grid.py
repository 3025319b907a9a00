"""The board: a grid of Buttons inside its rulers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from textual import events
from textual.geometry import Region, Size, clamp
from textual.layout import Layout
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.game import Point, Rules
from gomoku_app.ui.board.drawing.cells import draw
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.drawing.rulers import frame_line
from gomoku_app.ui.board.drawing.view import View
from gomoku_app.ui.board.plan import Plan, plan_again
from gomoku_app.ui.board.point_button import PointButton
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.app import palette_of


class Board(Widget, can_focus=True):
    """It is the one focus target and owns the cursor. Only points that change are redrawn."""

    DEFAULT_CSS = "Board { width: auto; height: auto; }"

    picture: var[Picture] = var(None, init=False)  # type: ignore[arg-type]
    cursor = var(Point(0, 0), init=False)
    mouse: var[Point | None] = var(None, init=False)
    show_cursor = var(True, init=False)
    preview: var[Point | None] = var(None, init=False)  # A faint stone, for a typed point.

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
        self.reserved_columns = 0  # Of its container, for what stands beside it.
        self.set_reactive(Board.picture, picture)
        self.set_reactive(Board.cursor, self.rules.centre)
        self.view = View.fitting(self.rules, Size(0, 0), self.palette)
        self._buttons = {point: PointButton(point) for point in self.rules.points()}

    def compose(self) -> Iterable[Widget]:
        return list(self._buttons.values())

    def on_mount(self) -> None:
        self.watch(self.app, "palette", self._change_palette)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._size_within(container).width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._size_within(container).height

    @property
    def rules(self) -> Rules:
        return self.picture.position.rules

    @property
    def layout(self) -> Layout:
        return Plan(self._places)

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.outer_size.width
        lines = (
            frame_line(self.view, self._shown_cursor, self.palette, y, width)
            for y in crop.line_range
        )
        return [line.crop(crop.x, crop.right) for line in lines]

    def move_cursor(self, right: int, up: int) -> None:
        self.cursor = Point(
            clamp(self.cursor.column + right, 0, self.rules.width - 1),
            clamp(self.cursor.row + up, 0, self.rules.height - 1),
        )

    def watch_picture(self, old: Picture, new: Picture) -> None:
        if old.position.rules != self.rules:
            self._change_board()
        elif isinstance(new.last, Point) and new.last != old.last and self._is_hidden(new.last):
            self.cursor = new.last
        if bool(old.position.outcome) != bool(new.position.outcome):
            self.refresh()
        self._redraw(self._buttons)

    def watch_cursor(self, old: Point, new: Point) -> None:
        if self.view.showing(new) != self.view:
            plan_again(self)
            return
        self._redraw([old, new, old.step((-1, 0)), new.step((-1, 0))])
        if old.column != new.column:
            self.refresh(*(self.view.letter_region(point.column) for point in (old, new)))
        if old.row != new.row:
            self.refresh(*(self.view.number_region(point.row) for point in (old, new)))

    def watch_mouse(self, old: Point | None, new: Point | None) -> None:
        self._redraw(filter(None, (old, new)))

    watch_preview = watch_mouse

    def watch_show_cursor(self) -> None:
        self.refresh()
        self._redraw(self._buttons)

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

    @property
    def _shown_cursor(self) -> Point | None:
        """Once the game is over it would hide part of the winning line."""
        is_over = self.picture.position.outcome and self.picture.placing is None
        return self.cursor if self.show_cursor and not is_over else None

    def _is_hidden(self, point: Point) -> bool:
        """Before the first layout there is no telling."""
        return bool(self.size) and point not in self.view

    def _wheel(self, event: events.MouseEvent, up: int) -> None:
        if not self.view.is_whole:
            sideways = event.shift or self.view.rows == self.rules.height
            self.move_cursor(*((-up, 0) if sideways else (0, up)))
        elif self.mouse:
            self.post_message(self.Wheeled(-up))

    def _size_within(self, container: Size) -> Size:
        """With a margin of wood to the right and below, where there is room for it."""
        room = Size(container.width - self.reserved_columns, max(2, container.height))
        view = View.fitting(self.rules, room, self.palette)
        width, height = view.size + Size(1, view.cell.height == 1)
        return Size(min(width, room.width), min(height, room.height))

    def _change_palette(self, palette: Palette) -> None:
        if palette != self.palette:
            self.palette = palette
            plan_again(self)

    def _change_board(self) -> None:
        """Buttons are costly to make, so those that the last board had are kept."""
        for point in [point for point in self._buttons if point not in self.rules]:
            self._buttons.pop(point).remove()
        added = {p: PointButton(p) for p in self.rules.points() if p not in self._buttons}
        self._buttons |= added
        self.mount_all(added.values())
        self.set_reactive(Board.cursor, self.rules.centre)
        self.view = View.fitting(self.rules, self.size, self.palette).around(self.cursor)
        plan_again(self)

    def _places(self, room: Size) -> dict[Widget, Region]:
        fitting = View.fitting(self.rules, room, self.palette)
        if replace(fitting, corner=self.view.corner) != self.view:
            self.view = fitting.around(self.cursor)
        self.view = self.view.showing(self.cursor)
        self._redraw(self._buttons)
        return {b: self.view.region(p) for p, b in self._buttons.items() if p in self.view}

    def _redraw(self, points: Iterable[Point]) -> None:
        for point in points:
            if point in self.view:
                look = self.picture.look(point, self._shown_cursor, self.preview or self.mouse)
                self._buttons[point].show(draw(look, self.view.cell, self.palette))
