"""Paragraphs in a side panel."""

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static


class Prose(VerticalScroll, can_focus=False):
    """Scrolls, since a translation or a low window may leave it too little room."""

    DEFAULT_CSS = "Prose { height: 1fr; }"

    def __init__(self) -> None:
        self._text = Content()
        self._static = Static(markup=False)
        super().__init__(self._static)

    def show(self, *paragraphs: Content | str) -> None:
        text = Content("\n\n").join(Content.assemble(part) for part in paragraphs if part)
        if not text.is_same(self._text):
            self._text = text
            self._static.update(text)
            self.scroll_home(animate=False)
