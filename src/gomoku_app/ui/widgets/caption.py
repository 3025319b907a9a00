"""Text that changes often."""

from textual.content import Content
from textual.reactive import var
from textual.widget import Widget


class Caption(Widget):
    """Unlike `Static` it never reads markup, and writes nothing unless its text has changed."""

    DEFAULT_CSS = "Caption { height: 1; text-overflow: ellipsis; }"

    text: var[Content | str] = var("", init=False, always_update=True)

    def __init__(self, text: Content | str = "", id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Caption.text, text)

    def render(self) -> Content:
        return Content.assemble(self.text)

    def watch_text(self, before: Content | str, _text: object) -> None:
        old, new = Content.assemble(before), self.render()
        if not new.is_same(old):
            # A layout places every point of a board again, so it is asked for only when needed.
            grows = self.styles.is_auto_height and self._lines(old) != self._lines(new)
            self.refresh(layout=grows)

    def _lines(self, text: Content) -> int:
        if not (width := self.size.width):
            return text.cell_length
        least = int(self.styles.min_height.value) if self.styles.min_height else 0
        return max(least, text.get_height(self.styles.get_rules(), width))


class Heading(Caption):
    """A screen's top line."""

    DEFAULT_CSS = "Heading { padding: 0 1; background: $surface; text-wrap: nowrap; }"


def titled(title: str, *details: str) -> Content:
    """Empty details are left out."""
    rest = "".join(f" · {detail}" for detail in details if detail)
    return Content.assemble((title, "bold"), (rest, "$quiet"))


def paragraphs(*parts: Content | str) -> Content:
    return Content("\n\n").join(Content.assemble(part) for part in parts if part)
