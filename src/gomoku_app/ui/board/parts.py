"""What stands around a board."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from gomoku_app.ui.board.frame import NARROW
from gomoku_app.ui.widgets.caption import Caption

_STEPS = {" |‹  ": "to_start", "  ‹  ": "step(-1)", "  ›  ": "step(1)", "  ›| ": "to_end"}


class Panel(Vertical):
    """The column beside the board. A narrow window hides it, and shows `Status.summary` instead."""

    DEFAULT_CSS = """
    Panel {
        padding: 1 1 0 2;
        background: $surface;
        .title { text-style: bold; color: $primary; height: auto; margin-bottom: 1; }
        ActionList { margin: 1 0; }
        ActionList > .option-list--option { color: $primary; background: $panel; }
        ActionList > .option-list--option-hover { color: $background; background: $primary; }
    }
    """


class Prose(VerticalScroll, can_focus=False):
    """Paragraphs that scroll when a translation or a low window leaves them too little room."""

    DEFAULT_CSS = """
    Prose { height: 1fr; scrollbar-size-vertical: 1; scrollbar-color: $quiet; }
    Prose.-short { height: auto; max-height: 75%; }
    Prose > Caption { height: auto; }
    """

    def __init__(self, is_short: bool = False) -> None:
        """It fills the free height, unless `is_short`: then it is only as high as its text."""
        self.caption = Caption()
        super().__init__(self.caption, classes="-short" if is_short else "")


class StepButtons(Widget):
    """Four buttons that go to the start, back, forward and to the end of a game."""

    DEFAULT_CSS = (
        "StepButtons { height: 1; margin-bottom: 1; text-wrap: nowrap; pointer: pointer; }"
    )

    def render(self) -> Content:
        return Content(" ").join(Content.styled(face, "bold on $panel") for face in _STEPS)

    def on_click(self, event: events.Click) -> None:
        for action in list(_STEPS.values())[event.x // 6 :][:1]:
            self.app.call_later(self.app.run_action, action, self.screen)


class CursorName(Widget):
    """The name of the point under the cursor, beside the status line."""

    DEFAULT_CSS = "CursorName { text-style: bold; color: $accent; background: $surface; }"

    text = reactive("")

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render without Textual's text layout, which would add a quarter to a cursor step."""
        lines = []
        for y in crop.line_range:
            text = ("" if y else self.text).center(self.outer_size.width)
            style = self.rich_style + Style(reverse=bool(text.strip()) or None)
            line = Strip([Segment(text[crop.x : crop.right], style)])
            for line_filter in self.get_line_filters():
                line = line.apply_filter(line_filter, self.styles.background)
            lines.append(line)
        return lines


class Status(Caption):
    """The line under a board. It shows the first of its four texts that is not empty."""

    DEFAULT_CSS = "Status { height: auto; padding-left: 1; background: $surface; }"

    entry = var(Content())  # The point that is being typed.
    message = var(Content())
    summary = var("")  # The gist of the panel, shown only when the panel is hidden.
    tip = var("")

    def on_resize(self) -> None:
        self._choose_text()

    def _choose_text(self) -> None:
        summary = self.summary if self.app.size.width < NARROW else ""
        tip = Content.styled(self.tip, "$quiet")
        self.text = self.entry or self.message or Content(summary) or tip

    watch_entry = watch_message = watch_summary = watch_tip = _choose_text
