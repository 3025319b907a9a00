"""A board that is only looked at."""

from collections.abc import Sequence

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.game import Move, Point, Position
from gomoku_app.ui.board.drawing.canvas import Canvas
from gomoku_app.ui.board.drawing.look import Look, Picture, Scene
from gomoku_app.ui.board.drawing.view import Cell, View, cells_for
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.app import follow_palette, palette_of


class StillBoard(Widget):
    """A board with no Buttons, cursor or rulers, centred in the widget."""

    _canvas: Canvas | None = None

    def view_within(self, room: Size) -> View | None:
        """Return the view that fits the room, or None if there is nothing to draw."""
        raise NotImplementedError

    def look(self, point: Point) -> Look:
        raise NotImplementedError

    def on_mount(self) -> None:
        follow_palette(self, self._change_palette)

    def _change_palette(self, _palette: Palette) -> None:
        self.refresh(layout=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draw the board over the widget's lines, so that it bypasses Textual's filters."""
        lines, view = super().render_lines(crop), self.view_within(self.size)
        if view is None:
            return lines
        palette = palette_of(self)
        if not self._canvas or (self._canvas.view, self._canvas.palette) != (view, palette):
            self._canvas = Canvas(view, palette)
            self._canvas.paint(self.look)
        spare = self.size - view.size
        board = Region.from_offset(self.gutter.top_left, view.size)
        board = board.translate((spare.width // 2, spare.height // 2))
        left, top, width, height = board.intersection(crop)
        for y in range(top, top + height * bool(width)):
            line, x = lines[y - crop.y], left - crop.x
            drawn = self._canvas.line(y - board.y).crop(left - board.x, left - board.x + width)
            lines[y - crop.y] = Strip.join([line.crop(0, x), drawn, line.crop(x + width)])
        return lines

    def render(self) -> str:
        return ""


class Diagram(StillBoard):
    """A position in the largest cells that fit.

    With too little room it shows the part that has the stones, or failing that, a speck for each.
    """

    _scene: Scene | None = None

    def show(self, position: Position | None, numbered: Sequence[Move] = ()) -> None:
        """Show a position, with move numbers on the stones of `numbered`.

        None clears the diagram.
        """
        self._scene = Scene(Picture(position).numbered(numbered)) if position else None
        self._canvas = None
        self.refresh()

    def view_within(self, room: Size) -> View | None:
        if not self._scene:
            return None
        position, palette = self._scene.picture.position, palette_of(self)
        rules = position.rules
        cells = cells_for(rules, palette)
        specks = Cell(1, 1 if palette.lettered else 0.5, cells[0].squares)
        board = Size(rules.width, rules.height)
        stones = [point for point in rules.points() if position[point]] or [rules.centre]
        middle = Point(*((min(each) + max(each)) // 2 for each in zip(*stones, strict=True)))
        view = View.fitting(board, cells, room, rulers=False).around(middle)
        if all(stone in view for stone in stones):
            return view
        return View.fitting(board, [specks], room, rulers=False).around(middle)

    def look(self, point: Point) -> Look:
        assert self._scene
        return self._scene.look(point)
