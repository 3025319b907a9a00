"""The legend beside a board: what each mark on it means."""

from collections.abc import Iterator, Mapping

from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from gomoku_app.game import Point
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.text import N_, _
from gomoku_app.text.game import colour_name
from gomoku_app.ui.board.drawing.look import HERE, Look, Mark, Picture
from gomoku_app.ui.board.drawing.mark import sample
from gomoku_app.ui.board.grid import Board

_NAMES = {
    Mark.GOOD: N_("good move"),
    Mark.BAD: N_("mistake"),
    Mark.KEY: N_("key point"),
    Mark.CHOSEN: N_("your mark"),
    Mark.FORBIDDEN: N_("forbidden"),
}
_GAP = "  "


class Legend(Widget):
    """A sample and a name for each kind of mark that is on the board now."""

    DEFAULT_CSS = "Legend { dock: bottom; height: auto; color: $quiet; text-wrap: nowrap; }"

    names: var[Mapping[Mark, str]] = var(dict, init=False)  # A screen's own words for some marks.

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._entries: list[tuple[Look, str]] = []

    def on_mount(self) -> None:
        self.watch(self._board, "picture", self._update)
        self.watch(self._board, "drawn_as", self._redraw, init=False)

    def watch_names(self) -> None:
        self._update()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _redraw(self) -> None:
        self.refresh()

    def _update(self) -> None:
        """List the marks of the board's picture again, and redraw if they have changed."""
        entries = list(entries_for(self._board.picture, self.names))
        if entries != self._entries:
            self._entries = entries
            # A layout places every point of the board again, so it is asked for only when needed.
            self.refresh(layout=len(self._lines(self.size.width)) != self.size.height)

    def _lines(self, width: int) -> list[Content]:
        """Return the entries, as many to a line as fit. There is always at least one line."""
        lines, (cell, palette) = [Content()], self._board.drawn_as
        for look, name in self._entries:
            entry = Content.from_rich_text(sample(look, cell, palette)) + f" {name}"
            if not lines[-1]:
                lines[-1] = entry
            elif lines[-1].cell_length + len(_GAP) + entry.cell_length <= width:
                lines[-1] += Content(_GAP) + entry
            else:
                lines.append(entry)
        return lines


def entries_for(picture: Picture, names: Mapping[Mark, str]) -> Iterator[tuple[Look, str]]:
    """Yield a sample look and a name for each kind of mark in a picture."""
    position, last, marks = picture.position, picture.last, picture.all_marks
    is_plain = last not in marks and last not in picture.shown and not picture.winning_lines
    is_plain = is_plain and not is_tic_tac_toe(position.rules)
    if isinstance(last, Point) and position[last] and is_plain:
        yield Look(position[last], last=HERE), _("last move")
    if picture.shown:
        first = min(picture.shown, key=lambda point: picture.labels.get(point, "").zfill(3))
        look = Look(position[first], shown=True, label=picture.labels.get(first, ""))
        yield look, _("what could follow")
    lit = picture.lit.difference(*picture.winning_lines)
    if stones := [stone for point in lit if (stone := position[point])]:
        yield Look(min(stones), lit=True), _("stones to look at")
    for mark, name in _NAMES.items():
        if points := [point for point in marks if marks[point] is mark]:
            point = points[0]
            label, is_shown = picture.labels.get(point, ""), point in picture.shown
            look = Look(position[point], shown=is_shown, label=label, mark=mark)
            yield look, names.get(mark) or _(name)
    for sides in sorted(set(picture.threats.values()), key=lambda each: (len(each), min(each))):
        whose = _("{colour}'s threat").format(colour=colour_name(min(sides), position.rules))
        yield Look(threats=sides), whose if len(sides) == 1 else _("both sides' threat")
