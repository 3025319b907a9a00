"""The tree of variations: a row for each move of the present line, with its alternatives."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.game import Node, Point
from gomoku_app.game.study import Study
from gomoku_app.text import _
from gomoku_app.ui.analysis import words
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.widgets.lists import ActionList

_NUMBER, _CELL = 4, 7  # These are the widths of a row's number and of a move.
_Row = tuple[int | None, list[Node]]  # The number is None in a row that continues the one above.


class Variations(Widget):
    """Draws the tree of variations.

    Unlike Textual's `Tree`, it draws only the rows in view and does not indent every move.
    """

    DEFAULT_CSS = "Variations { height: 1fr; min-height: 3; text-wrap: nowrap; pointer: pointer; }"

    study: reactive[Study | None] = reactive(None, always_update=True)

    @dataclass
    class Chosen(Message):
        node: Node

    def render(self) -> Content:
        if not (self.study and (rows := self._rows(self.study))):
            return Content.styled(_("No moves yet."), "$quiet")
        here, letters = self.study.node, lettered(self.study)
        line = {*self.study.line, *self.study.ahead}

        def cell(node: Node) -> Content:
            """Return one move's cell: its letter, its name, and a star if it has a comment."""
            letter = Content.styled(letters.get(node, " ") + " ", "$accent")
            style = "bold reverse" if node is here else "bold" if node in line else "$quiet"
            name = Content.styled(words.name(node) + "*" * bool(node.comment), style)
            return (letter + name).truncate(_CELL, pad=True)

        return Content("\n").join(
            Content.assemble((f"{number or '':>3} ", "$quiet"), *map(cell, nodes))
            for number, nodes in rows
        )

    def on_click(self, event: events.Click) -> None:
        """Ask the screen to go to the clicked move."""
        for _number, nodes in self._rows(self.study)[event.y :][:1] if self.study else ():
            index = clamp((event.x - _NUMBER) // _CELL, 0, len(nodes) - 1)
            self.post_message(self.Chosen(nodes[index]))

    def _rows(self, study: Study) -> list[_Row]:
        """Return the rows in view, scrolled so that the present move is among them.

        All alternatives to this move and the next are listed. Other moves get one row each.
        """
        rows: list[_Row] = []
        across, here, number = max(1, (self.size.width - _NUMBER + 2) // _CELL), 0, 0
        for node in [*study.line, *study.ahead]:
            assert node.parent
            number += node.move is not None
            others = node.parent.children
            starts = range(0, len(others), across)
            own = others.index(node) // across
            if node is study.node:
                here = len(rows) + own
            if study.node not in (node, node.parent):
                starts = starts[own : own + 1]
            rows += [(number if s == starts[0] else None, others[s : s + across]) for s in starts]
        first = clamp(here - self.size.height // 3, 0, max(0, len(rows) - self.size.height))
        return rows[first : first + self.size.height]


class TreePane(Pane):
    """The pane that shows the tree of variations, and letters the next moves on the board."""

    def __init__(self) -> None:
        super().__init__()
        self.variations = Variations()

    def compose(self) -> ComposeResult:
        yield self.variations
        yield ActionList("comment", "label", "mark", "turn", can_focus=False)

    @property
    def summary(self) -> str:
        assert self.variations.study
        following = lettered(self.variations.study).items()
        moves = "  ".join(f"{letter}={words.name(node)}" for node, letter in following)
        return _("Next: {moves}").format(moves=moves) if moves else ""

    def marked(self, picture: Picture) -> Picture:
        assert self.variations.study
        return with_letters(picture, self.variations.study)


def lettered(study: Study) -> dict[Node, str]:
    """Return a letter for each of the next moves: A for the main line, then B, C and so on."""
    children = study.node.children
    return dict(zip(children, ascii_uppercase.ljust(len(children), "+"), strict=False))


def with_letters(picture: Picture, study: Study) -> Picture:
    """Return the board's picture with the next moves lettered, except where it has a label."""
    letters = {n.move: letter for n, letter in lettered(study).items() if isinstance(n.move, Point)}
    return replace(picture, labels={**letters, **picture.labels})
