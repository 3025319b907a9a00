"""The side panel of a game: players, turn, a note, and the moves."""

from collections.abc import Sequence

from rich.color import Color
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from gomoku_app.game import Colour, Move
from gomoku_app.text.game import move_name
from gomoku_app.ui.board.drawing.cells import stone_glyph
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.widgets.line import Line

_USUAL_NOTE_HEIGHT = 4


def chip(colour: Colour, squares: bool, palette: Palette) -> Content:
    """A stone on a scrap of wood, since a black one would not show on the panel."""
    stone, wood = (
        Color.parse(c).get_truecolor().hex for c in (palette.stone(colour), palette.wood)
    )
    return Content.styled(
        f" {stone_glyph(colour, squares or palette.lettered)} ", f"bold {stone} on {wood}"
    )


class Story(Widget):
    """A note, and under it as many of the latest moves as fit. The wheel shows earlier ones.

    They are one widget so that a longer note needs no new layout of the screen.
    """

    def __init__(self) -> None:
        super().__init__()
        self.note = Content()
        self._moves: Sequence[Move] = ()
        self._back = 0

    def show(self, note: Content, moves: Sequence[Move]) -> None:
        if moves != self._moves or not note.is_same(self.note):
            self.note, self._moves, self._back = note, moves, 0
            self.refresh()

    def render(self) -> Content:
        count = len(self._moves)
        firsts = range(0, count, 2)
        end = len(firsts) - self._back
        shown = firsts[max(0, end - self._room) : end]
        lines = (Content("").join(map(self._move, range(i, min(i + 2, count)))) for i in shown)
        gap = "\n" * (1 + max(1, _USUAL_NOTE_HEIGHT - self._note_height))
        return Content.assemble(self.note, gap, Content("\n").join(lines))

    def on_mouse_scroll_up(self) -> None:
        hidden = (len(self._moves) + 1) // 2 - self._room
        self._back = max(0, min(self._back + 1, hidden))
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._back = max(0, self._back - 1)
        self.refresh()

    @property
    def _note_height(self) -> int:
        return max(1, self.note.get_height(self.styles.get_rules(), max(1, self.size.width)))

    @property
    def _room(self) -> int:
        return max(0, self.size.height - max(_USUAL_NOTE_HEIGHT, self._note_height + 1))

    def _move(self, index: int) -> Content:
        name = Content(move_name(self._moves[index])).truncate(6, pad=True)
        latest = index == len(self._moves) - 1
        return Content.assemble(
            (f"{index + 1:3} ", "$quiet"), name.stylize("bold $primary") if latest else name
        )


class Panel(Vertical):
    DEFAULT_CSS = """
    Panel Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Panel #turn { margin: 1 0; }
    Panel Story { height: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.players = (Line(), Line())
        self.turn = Line(id="turn")
        self.story = Story()

    def compose(self) -> ComposeResult:
        yield from (*self.players, self.turn, self.story)
