"""A list of any length, which words only the items in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gomoku_app.ui.widgets.key_bar import Command

Item = TypeVar("Item")


class LongList(ScrollView, Generic[Item], can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    LongList { overflow: hidden auto; }
    LongList > .long-list--chosen { color: $background; background: $primary; }
    LongList > .long-list--quiet { color: $quiet; }
    """
    COMPONENT_CLASSES = {"long-list--chosen", "long-list--quiet"}  # noqa: RUF012 (Textual's own)

    class Moved(Message):
        """Another item is the chosen one."""

    @dataclass
    class Opened(Message):
        """The chosen item was clicked again."""

    def __init__(self, words: Callable[[Item], Sequence[tuple[str, str]]], lines: int) -> None:
        """`words` gives the left and right text of each of an item's `lines`."""
        super().__init__()
        self.items: Sequence[Item] = ()
        self.index = 0
        self._words, self._lines = words, lines

    @property
    def chosen(self) -> Item | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[Item], index: int = 0) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items) * self._lines)
        self.choose(index)

    def commands(self) -> list[Command]:
        """For the screen to run, so that they keep their order with its own."""
        index, page = self.index, max(1, self.size.height // self._lines)
        targets = {
            "up k": index - 1,
            "down j": index + 1,
            "pageup": index - page,
            "pagedown": index + page,
            "home": 0,
            "end": len(self.items),
        }
        return [Command(keys, partial(self.choose, to)) for keys, to in targets.items()]

    def choose(self, index: int) -> None:
        self.index = clamp(index, 0, max(0, len(self.items) - 1))
        region = Region(0, self.index * self._lines, 1, self._lines)
        self.call_after_refresh(self.scroll_to_region, region, animate=False)
        self.refresh()
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        index = (self.scroll_offset.y + event.y) // self._lines
        if index == self.index and self.items:
            self.post_message(self.Opened())
        elif index < len(self.items):
            self.choose(index)

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width
        index, line = divmod(self.scroll_offset.y + y, self._lines)
        if index >= len(self.items):
            return Strip.blank(width, self.rich_style)
        left, right = (Content(text) for text in self._words(self.items[index])[line])
        room = max(1, width - right.cell_length - 2 - bool(right))
        text = Content.assemble(" ", left.truncate(room, ellipsis=True, pad=True), " ", right, " ")
        style = self.rich_style
        if index == self.index or line:
            part = "long-list--chosen" if index == self.index else "long-list--quiet"
            style = self.get_component_rich_style(part)
        return Strip(text.render_segments()).apply_style(style).crop_extend(0, width, style)
