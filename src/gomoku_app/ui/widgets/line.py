"""Text that changes often."""

from textual.content import Content
from textual.widget import Widget


class Line(Widget):
    """Never reads markup, never asks for a layout, and writes nothing unless it has changed."""

    def __init__(self, text: Content | str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.text = _content(text)

    def show(self, text: Content | str) -> None:
        if not (content := _content(text)).is_same(self.text):
            self.text = content
            self.refresh()

    def render(self) -> Content:
        return self.text


def heading(title: str, *details: str) -> Content:
    """For a screen's top line. Empty details are left out."""
    rest = "".join(f" · {detail}" for detail in details if detail)
    return Content.assemble((title, "bold"), (rest, "$quiet"))


def _content(text: Content | str) -> Content:
    return text if isinstance(text, Content) else Content(text)
