"""Filters over all that Textual draws, for terminals without colour or without Unicode."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_HIGHLIGHT = 0.35  # A background that is brighter than this is a highlight.


class Respell(LineFilter):
    """A filter that replaces characters, by a function from text to text of the same width."""

    def __init__(self, respell: Callable[[str], str]) -> None:
        super().__init__()
        self._respell = respell

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._respell(text), style, control) for text, style, control in segments]


class NoColour(LineFilter):
    """A filter that removes all colour. Textual's own filter would draw in greys."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _uncoloured(style), control) for text, style, control in segments]


@lru_cache(maxsize=1024)
def _uncoloured(style: Style | None) -> Style | None:
    """Return the style without its colours. A bright background becomes reverse video."""
    if style is None:
        return None
    lit = style.bgcolor is not None and Color.from_rich_color(style.bgcolor).brightness > _HIGHLIGHT
    # `without_color` also drops the meta data by which lists know what was clicked.
    return style.without_color + Style(reverse=lit or None, meta=style.meta or None)


class NoBoldBlack(LineFilter):
    """A filter that makes black text thin, since with 16 colours bold black is drawn as grey."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _thin_if_black(style), control) for text, style, control in segments]


@lru_cache(maxsize=1024)
def _thin_if_black(style: Style | None) -> Style | None:
    is_black = style and style.color and Color.from_rich_color(style.color).brightness < 0.1
    return style + Style(bold=False) if style and is_black else style
