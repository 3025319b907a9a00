"""The book's pane: the moves that the open book has in this position."""

from dataclasses import dataclass, replace
from itertools import chain, repeat
from string import ascii_uppercase

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.books.page import Page, PageMove
from gomoku_app.game import Move, Point
from gomoku_app.text import _
from gomoku_app.text.books import about_move, verdict_on
from gomoku_app.text.game import move_name
from gomoku_app.ui.analysis import words
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.board.drawing.look import Mark, Picture
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ActionList, ChoiceList

_LETTERS = [letter for letter in ascii_uppercase if letter not in "OX"]  # Those look like stones.
_MOST_NUMBERS = 3  # More would run into each other on a small board.


class BookPane(Pane):
    """Lists a page's moves, and marks them on the board."""

    DEFAULT_CSS = "BookPane .rows { height: 1fr; min-height: 2; }"

    page: var[Page | None] = var(None, init=False)  # It is None until one has been read.

    @dataclass
    class Chosen(Message):
        move: Move

    def __init__(self) -> None:
        super().__init__()
        self._sentence, self._list = Caption(classes="sentence"), ChoiceList(classes="rows")
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._sentence, self._list)
        yield ActionList("mine", "drill", "undo", can_focus=False)

    @property
    def summary(self) -> str:
        moves = " ".join(move_name(each.listed.move) for each in self._moves)
        return _("Next: {moves}").format(moves=moves) if moves else self._words

    def marked(self, picture: Picture) -> Picture:
        """Return the board's picture with the book's moves on it, under any labels of its own."""
        # Letters of ours would be mistaken for those that the book's author wrote.
        letters = chain(() if picture.labels.keys() - _stones(picture) else _LETTERS, repeat("#"))
        labels, marks = {}, {}
        values = (each.value for each in self._moves if each.value)
        best = sorted(values, key=lambda value: value.order)[-_MOST_NUMBERS:]
        for (listed, value, _comment), letter in zip(self._moves, letters, strict=False):
            if isinstance(point := listed.move, Point):
                if listed.is_transposition:
                    letter, marks[point] = "~", Mark.KEY
                elif listed.is_mine:
                    marks[point] = Mark.GOOD
                labels[point] = (
                    words.label(Candidate((point,), *value), Analysis())
                    if value and value in best
                    else letter
                )
        return replace(picture, labels={**labels, **picture.labels}, marks=marks)

    def watch_page(self) -> None:
        self._sentence.text, self._sentence.display = self._words, bool(self._words)
        self._list.set_options(map(_row, self._moves))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for each in self._moves[event.option_index :][:1]:
            self.post_message(self.Chosen(each.listed.move))

    @property
    def _moves(self) -> list[PageMove]:
        return self.page.moves if self.page else []

    @property
    def _words(self) -> str:
        """The sentence above the list."""
        if not (page := self.page):
            return ""
        if not page.is_in_book:
            return _("This position is not in the book.")
        if page.moves or page.value:
            return verdict_on(page.position, page.value)
        return _("The book ends here. A stone that you place is added.")


def _stones(picture: Picture) -> set[Point]:
    """Return the labelled points that have a stone, whose labels are move numbers."""
    return {point for point in picture.labels if picture.position[point]}


def _row(move: PageMove) -> Content:
    style = "$quiet" if move.listed.is_transposition else "bold"
    return Content.assemble((f"{move_name(move.listed.move):4} ", style), about_move(move))
