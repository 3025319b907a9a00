"""The side panel of a review."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget

from gomoku_app.coach.review import Mistake
from gomoku_app.text import review as words
from gomoku_app.text.game import move_name
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.prose import Prose

_BAR_WIDTH = 20


class MistakeList(Widget):
    """Those nearest to the move on the board. A click picks one, and the wheel shows others."""

    DEFAULT_CSS = "MistakeList { pointer: pointer; text-wrap: nowrap; }"

    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._picked = picked
        self._mistakes: Sequence[Mistake] = ()
        self._current = self._middle = 0

    def show(self, mistakes: Sequence[Mistake], current: int) -> None:
        self._mistakes, self._current = mistakes, current
        self._middle = sum(mistake.number < current for mistake in mistakes)
        self.refresh()

    def render(self) -> Content:
        return Content("\n").join(map(self._line, self._shown))

    def on_click(self, event: events.Click) -> None:
        if event.y < len(self._shown):
            self._picked(self._shown[event.y].number)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    @property
    def _first(self) -> int:
        height = self.size.height
        return clamp(self._middle - height // 2, 0, max(0, len(self._mistakes) - height))

    @property
    def _shown(self) -> Sequence[Mistake]:
        return self._mistakes[self._first : self._first + self.size.height]

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        event.stop()
        self._middle = self._first + self.size.height // 2 + by
        self.refresh()

    def _line(self, mistake: Mistake) -> Content:
        is_current = mistake.number == self._current
        text = f"{mistake.number:2} {move_name(mistake.move):3} {words.kind_name(mistake.kind)}"
        line = Content((">" if is_current else " ") + text)
        line = line.truncate(self.size.width, ellipsis=True, pad=True)
        return line.stylize("$background on $primary" if is_current else "$quiet")


class ReviewPanel(Vertical):
    DEFAULT_CSS = """
    ReviewPanel Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    ReviewPanel KeyBar { padding: 0; margin-bottom: 1; }
    ReviewPanel MistakeList { height: 30%; }
    """

    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__(classes="panel")
        self.title, self.steps = Line(), KeyBar()
        self.prose, self.mistakes = Prose(), MistakeList(picked)

    def compose(self) -> ComposeResult:
        yield from (self.title, self.steps, self.prose, self.mistakes)


def progress_bar(done: float) -> Content:
    filled = round(done * _BAR_WIDTH)
    return Content.assemble(
        ("━" * filled, "$primary"), ("·" * (_BAR_WIDTH - filled), "$quiet"), f" {done:.0%}"
    )
