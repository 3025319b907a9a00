"""The puzzles: one that suits the player, the themes, and sets of the player's own."""

import asyncio

from textual import work
from textual.binding import Binding

from gomoku_app.coach.progress import own_puzzles
from gomoku_app.coach.puzzles import Theme, shipped
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _, ngettext
from gomoku_app.text.rating import puzzle_rating
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn import sets
from gomoku_app.ui.learn.puzzle import PuzzleScreen
from gomoku_app.ui.learn.set_list import Listing, SetListScreen
from gomoku_app.ui.routes import Open, Trouble
from gomoku_app.ui.widgets.caption import titled

_MOST_WARNINGS = 3


class PuzzlesScreen(SetListScreen):
    BINDINGS = [
        Binding("i", "import", N_("Open a file"), tooltip=N_("Solve the positions in a file"))
    ]

    def about(self) -> list[str]:
        return [
            _(
                "Your puzzle rating goes by your first try at each. A hint or a wrong move counts"
                " as a failure, and the puzzle comes back after 1, 3, 9 and 27 days."
            ),
            _("Review a game of yours, and the wins that you missed are listed here too."),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "import" or bool(self.services.files)

    def read(self, library: Library | None) -> Listing:
        practice, own = self.practice_in(library), own_puzzles(library) if library else []
        mixed = sets.mixed_set(own, practice)
        count = sum(map(practice.is_due, mixed.puzzles))
        due = ngettext("{count} to repeat", "{count} to repeat", count).format(count=count)
        others = [*map(sets.theme_set, Theme), *([sets.own_set(own)] if own else [])]
        lines = (
            self.line_of(mixed, practice)._replace(total=0, note=due if count else ""),
            *(self.line_of(each, practice) for each in others),
        )
        solved = sum(map(practice.is_solved, shipped()))
        done = _("{solved} of {total} solved").format(solved=solved, total=len(shipped()))
        return Listing(titled(_("Puzzles"), puzzle_rating(practice.rating), done), lines)

    def action_import(self) -> None:
        question = _("Name a file of positions, or drag it here. Each game in it is one puzzle.")
        self.ask(PromptScreen(_("Open a file"), question), self._open_file)

    @work(group=HOLDS_INPUT)
    async def _open_file(self, name: str) -> None:
        from gomoku_app.records import read_file

        assert self.services.files
        with self.reporting():
            path = self.services.files.typed_path(name)
            reading = await asyncio.to_thread(read_file, path)
            puzzles = sets.file_set(path, reading.records)
            self.go(Open(PuzzleScreen(self.services, puzzles)))
            for warning in reading.warnings[:_MOST_WARNINGS]:
                self.go(Trouble(warning))
            if over := len(reading.records) - len(puzzles.puzzles):
                self.notify(_("Games that are over, and left out: {count}").format(count=over))
