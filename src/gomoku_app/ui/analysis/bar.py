"""The evaluation bar."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.game import Colour, Rules
from gomoku_app.text.game import colour_name


class EvaluationBar(Widget):
    """A bar that shows each side's chances. It names both, so it also reads without colour."""

    DEFAULT_CSS = "EvaluationBar { height: 1; text-wrap: nowrap; }"

    blacks_chance: reactive[float | None] = reactive(None)
    rules = reactive(Rules())

    def render(self) -> Content:
        if (chance := self.blacks_chance) is None:
            return Content()
        width, percent = self.size.width, round(100 * chance)
        left = Content(f" {colour_name(Colour.BLACK, self.rules)} {percent}%")
        right = Content(f"{100 - percent}% {colour_name(Colour.WHITE, self.rules)} ")
        bar = left.truncate(max(0, width - right.cell_length), pad=True) + right
        black = len(bar.truncate(round(chance * width)).plain)
        return bar.stylize("#e4e4e4 on #000000", 0, black).stylize("#121212 on #e4e4e4", black)
