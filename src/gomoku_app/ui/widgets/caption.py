"""Text that changes often."""

from textual.content import Content
from textual.reactive import var
from textual.widget import Widget


class Caption(Widget):
    """A piece of text. Unlike `Static`, it never reads markup, and redraws only on a change."""

    DEFAULT_CSS = "Caption { height: 1; text-overflow: ellipsis; }"

    text: var[Content | str] = var("", init=False, always_update=True)

    def __init__(self, text: Content | str = "", id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Caption.text, text)

    def render(self) -> Content:
        return Content.assemble(self.text)

    def watch_text(self, before: Content | str, _text: object) -> None:
        """Redraw if the text has changed, with a new layout only if its height has too."""
        old, new = Content.assemble(before), self.render()
        if not new.is_same(old):
            # A layout places every point of a board again, so it is asked for only when needed.
            grows = self.styles.is_auto_height and self._lines(old) != self._lines(new)
            self.refresh(layout=grows)

    def lines_in(self, width: int) -> int:
        """Return how many lines the text needs in a region this wide, padding included."""
        room = max(1, width - self.gutter.width)
        return max(1, self.render().get_height(self.styles.get_rules(), room))

    def _lines(self, text: Content) -> int:
        """Return how many lines the text needs.

        Before the first layout, return its width instead.
        """
        if not (width := self.size.width):
            return text.cell_length
        least = int(self.styles.min_height.value) if self.styles.min_height else 0
        return max(1, least, text.get_height(self.styles.get_rules(), width))


class Heading(Caption):
    """A screen's title and details. It takes a second line if it needs one."""

    DEFAULT_CSS = "Heading { padding: 0 1; height: auto; background: $surface; }"


def titled(title: str, *details: str) -> Content:
    """Return a bold title followed by quiet details, leaving out the empty ones."""
    rest = "".join(f" · {detail}" for detail in details if detail)
    return Content.assemble((title, "bold"), (rest, "$quiet"))


def paragraphs(*parts: Content | str) -> Content:
    """Join the parts that are not empty, with a blank line between them."""
    return Content("\n\n").join(Content.assemble(part) for part in parts if part)
