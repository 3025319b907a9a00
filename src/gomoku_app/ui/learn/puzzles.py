"""The list of puzzles: which are solved, and which is next."""

from itertools import groupby

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.coach import progress
from gomoku_app.coach.progress import PuzzleResult
from gomoku_app.coach.puzzles import Puzzle, shipped
from gomoku_app.game import Rule
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import rule_name
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.puzzle import ListedPuzzle, PuzzleScreen
from gomoku_app.ui.routes import Open
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList

_SOLVED = (PuzzleResult.SOLVED, PuzzleResult.HELPED)
_BAR_WIDTH = 10


class PuzzlesScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding(
            "right_square_bracket,right,l",
            "group(1)",
            N_("Harder"),
            tooltip=N_("Go to the next grade"),
        ),
        Binding(
            "left_square_bracket,left,h",
            "group(-1)",
            N_("Easier"),
            tooltip=N_("Go to the previous grade"),
        ),
    ]
    DEFAULT_CSS = """
    PuzzlesScreen {
        #body { height: 1fr; align-horizontal: center; }
        ChoiceList { width: 42; height: 1fr; margin: 1 0 0 1; }
        Diagram { width: 1fr; max-width: 96; margin: 1 1 0 1; }
        #task { padding: 0 2; color: $quiet; }
        &.-narrow Diagram { display: none; }
        &.-narrow ChoiceList { width: 1fr; }
    }
    """

    results: var[dict[str, PuzzleResult]] = var(dict, init=False, always_update=True)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles: list[ListedPuzzle] = []
        self._lines: list[ListedPuzzle | None] = []  # None for a group's heading.
        self._heading, self._task_line = Heading(), Caption(id="task")
        self._list, self._preview = ChoiceList(), Diagram()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._list, self._preview, id="body")
        yield from (self._task_line, KeyBar())

    def resume(self) -> None:
        self._load()

    def about(self) -> list[str]:
        return [
            _(
                "In each puzzle one side wins by force. The count includes the winning move."
                " Review a game of yours, and the wins that you missed are listed here too."
            )
        ]

    def watch_results(self) -> None:
        """It goes to the first that is still to be solved, from where the player was."""
        start = self._chosen if self._chosen in self._puzzles else self._puzzles[0]
        index = self._puzzles.index(start)
        onward = self._puzzles[index:] + self._puzzles[:index]
        following = next((each for each in onward if not self._is_solved(each)), None)
        options: list[Option] = []
        self._lines = []
        for name, members in groupby(self._puzzles, lambda each: each.group):
            group = list(members)
            options.append(Option(self._group_line(name, group, not options), disabled=True))
            options += (Option(self._puzzle_line(each, each is following)) for each in group)
            self._lines += [None, *group]
        self._list.set_options(options)
        self._list.highlighted = self._lines.index(following or start)
        solved = sum(map(self._is_solved, self._puzzles))
        count = _("{solved} of {total} solved").format(solved=solved, total=len(self._puzzles))
        self._heading.text = titled(_("Puzzles"), count)

    def on_option_list_option_highlighted(self) -> None:
        if chosen := self._chosen:
            self._preview.show(chosen.puzzle.position)
            self._task_line.text = words.task(chosen.puzzle)
            index = self._lines.index(chosen)
            if self._lines[index - 1] is None and self._list.scroll_y >= index:
                self._list.scroll_relative(y=-1, animate=False)  # To show the group's heading.

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        first, *later = filter(None, self._lines[event.option_index :])
        queue = [first, *(each for each in later if not self._is_solved(each))]
        self.go(Open(PuzzleScreen(self.services, queue)))

    def action_group(self, way: int) -> None:
        headings = [index for index, line in enumerate(self._lines) if line is None]
        here = sum(index < (self._list.highlighted or 0) for index in headings) - 1
        if headings:
            self._list.highlighted = headings[(here + way) % len(headings)] + 1
            self._list.scroll_to_highlight(top=True)

    @property
    def _chosen(self) -> ListedPuzzle | None:
        return None if self._list.highlighted is None else self._lines[self._list.highlighted]

    @work(group=HOLDS_INPUT)
    async def _load(self) -> None:
        def read(library: Library) -> tuple[dict[str, PuzzleResult], list[Puzzle]]:
            return progress.results(library), progress.own_puzzles(library)

        results, own = self.results, list[Puzzle]()
        with self.reporting():
            results, own = await self.services.storage.ask(read)
        self._puzzles = [
            *(ListedPuzzle(puzzle, number, True) for number, puzzle in enumerate(own, 1)),
            *(ListedPuzzle(puzzle, number, False) for number, puzzle in enumerate(shipped(), 1)),
        ]
        self.results = results

    def _is_solved(self, listed: ListedPuzzle) -> bool:
        return self.results.get(listed.puzzle.key) in _SOLVED

    def _group_line(self, name: str, group: list[ListedPuzzle], is_first: bool) -> Content:
        solved = sum(map(self._is_solved, group))
        filled = -(-_BAR_WIDTH * solved // len(group))
        return Content.assemble(
            "" if is_first else "\n",
            Content.styled(name, "bold $primary").truncate(19, pad=True),
            ("━" * filled, "$success"),
            ("─" * (_BAR_WIDTH - filled) + f" {solved}/{len(group)}", "$quiet"),
        )

    def _puzzle_line(self, listed: ListedPuzzle, is_next: bool) -> Content:
        puzzle = listed.puzzle
        rule = "" if puzzle.rules.rule is Rule.FREESTYLE else rule_name(puzzle.rules.rule)
        mark = "✓" if self._is_solved(listed) else "›" if is_next else " "
        note = _("next") if is_next else words.result_name(self.results.get(puzzle.key))
        line = Content(f"{mark} {listed.number:3}  {words.goal(puzzle)}  {rule}")
        return (line.truncate(27, pad=True) + note).stylize("bold" if is_next else "")
