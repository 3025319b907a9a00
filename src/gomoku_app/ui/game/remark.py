"""Something that the coach says and draws during a game."""

from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from gomoku_app.coach.slide import Slide

if TYPE_CHECKING:
    from gomoku_app.coach.ideas import Idea


class Remark(NamedTuple):
    slide: Slide
    more: str = ""  # How to get the next step.
    idea: "Idea | None" = None

    @property
    def text(self) -> Content:
        return Content.assemble(
            (f"{self.idea.label}\n" if self.idea else "", "bold"),
            (self.slide.words, "$warning" if self.slide.danger else ""),
            (f"\n{self.more}" if self.more else "", "$quiet"),
        )
