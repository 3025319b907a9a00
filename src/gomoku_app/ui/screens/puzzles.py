"""The list of puzzles, with what has become of each."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from gomoku_app.coach import progress
from gomoku_app.coach.progress import PuzzleResult
from gomoku_app.coach.puzzles import Puzzle, shipped
from gomoku_app.game import Rule
from gomoku_app.text import _
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import rule_name
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.screens.puzzle import Listed, PuzzleScreen
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line, heading
from gomoku_app.ui.widgets.long_list import LongList

_SOLVED = (PuzzleResult.SOLVED, PuzzleResult.HELPED)


class PuzzlesScreen(BaseScreen[None]):
    AUTO_FOCUS = "LongList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-wide")]  # noqa: RUF012 (Textual's own)
    DEFAULT_CSS = """
    PuzzlesScreen {
        #body { height: 1fr; }
        LongList { width: 6fr; max-width: 52; }
        Diagram { width: 5fr; }
        #status { height: 1; padding: 0 1; color: $quiet; }
        &.-narrow Diagram { display: none; }
    }
    """

    def __init__(self, chosen: Puzzle | None = None) -> None:
        """Without one `chosen`, it starts on the first that is still to be solved."""
        super().__init__()
        self._chosen = chosen
        self._results: dict[str, PuzzleResult] = {}
        self._list = LongList(self._lines, lines=1)
        self._status = Line(id="status")

    def compose(self) -> ComposeResult:
        own: list[Puzzle] = []
        with self.gomoku.reporting():
            self._results = progress.results(self.gomoku.library)
            own = progress.own_puzzles(self.gomoku.library)
        self._items = [Listed(puzzle, n, is_own=True) for n, puzzle in enumerate(own, 1)]
        self._items += [Listed(puzzle, n, is_own=False) for n, puzzle in enumerate(shipped(), 1)]
        solved = sum(map(self._is_solved, self._items))
        count = _("{solved} of {total} solved").format(solved=solved, total=len(self._items))
        self._preview = Diagram()
        yield Line(heading(_("Puzzles"), count), "heading")
        yield Horizontal(self._list, self._preview, id="body")
        yield from (self._status, KeyBar(self.commands()))

    def on_mount(self) -> None:
        wanted = (
            index
            for index, item in enumerate(self._items)
            if (item.puzzle == self._chosen if self._chosen else not self._is_solved(item))
        )
        self._list.show(self._items, next(wanted, 0))

    def about(self) -> list[str]:
        return [
            _(
                "In each puzzle one side wins by force. The count includes the move that makes"
                " five. Review a game of yours, and the wins that you missed are listed here too."
            )
        ]

    def commands(self) -> Sequence[Command]:
        return [
            Command("enter space", self._solve, "Enter", _("Solve"), _("Solve this puzzle")),
            Command("right l g", partial(self._to_group, 1), "g", _("Next grade"), _("Next grade")),
            Command("left h", partial(self._to_group, -1)),
            *self._list.commands(),
            self.help_command(),
            self.menu_command(),
        ]

    def on_long_list_moved(self) -> None:
        if item := self._list.chosen:
            self._preview.show(item.puzzle.position)
            self._status.show(words.task(item.puzzle))

    def on_long_list_opened(self) -> None:
        if self.is_active:
            self._solve()

    def _is_solved(self, item: Listed) -> bool:
        return self._results.get(item.puzzle.key) in _SOLVED

    def _solve(self) -> None:
        app, index = self.gomoku, self._list.index
        later = [item for item in self._items[index + 1 :] if not self._is_solved(item)]

        def back(puzzle: Puzzle) -> None:
            app.go_to(PuzzlesScreen(puzzle))

        app.go_to(PuzzleScreen([self._items[index], *later], app.palette, back))

    def _to_group(self, way: int) -> None:
        groups = [item.group for item in self._items]
        names = list(dict.fromkeys(groups))
        following = (names.index(groups[self._list.index]) + way) % len(names)
        self._list.choose(groups.index(names[following]))

    def _lines(self, item: Listed) -> list[tuple[str, str]]:
        rule = (
            rule_name(item.puzzle.rules.rule)
            if item.puzzle.rules.rule is not Rule.FREESTYLE
            else ""
        )
        left = " · ".join(filter(None, [item.group, words.goal(item.puzzle), rule]))
        return [(f"{item.number:3} {left}", words.result_name(self._results.get(item.puzzle.key)))]
