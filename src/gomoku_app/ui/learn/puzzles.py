"""The puzzles: a set that suits the player, their repeats, their own games, and each idea."""

import asyncio
from collections.abc import Sequence
from functools import partial

from textual import work
from textual.binding import Binding

from gomoku_app.coach.ideas import Idea
from gomoku_app.learning import sets
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.learner import Learner
from gomoku_app.learning.tries import Source
from gomoku_app.text import N_, _, plain
from gomoku_app.text.rating import puzzle_rating
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.exercise import ExerciseScreen
from gomoku_app.ui.learn.listing import ListingScreen, ListRow
from gomoku_app.ui.routes import Open, Practise, Trouble
from gomoku_app.ui.widgets.caption import titled

_MOST_WARNINGS = 3


class PuzzlesScreen(ListingScreen):
    BINDINGS = [
        Binding("i", "import", N_("Open a file"), tooltip=N_("Solve the positions in a file"))
    ]

    def about(self) -> list[str]:
        return [
            _(
                "Your puzzle rating goes by your first try at each. A hint or a wrong move counts"
                " as a failure, and the puzzle comes back until you know it."
            ),
            _("Each game that you finish adds a position of its own to From your games."),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "import" or bool(self.services.files)

    async def show(self, learner: Learner, unread: int) -> None:
        mixed = sets.mixed_keys(learner, self.services.rng)
        own = sorted(learner.own_keys, key=lambda key: key in learner.solved)
        rows = [
            self._set_row(
                _("Next for you"),
                _("Five mixed puzzles near your rating."),
                mixed,
                Source.MIXED,
                learner,
            )._replace(note=""),
            self._set_row(
                _("To repeat"),
                _("Those that you failed, now that they are due."),
                learner.due,
                Source.REPEAT,
                learner,
            ),
            self._set_row(
                _("From your games"),
                _("The moments that your games turned on."),
                own,
                Source.OWN_GAME,
                learner,
            ),
        ]
        rows = [row for row in rows if row.note != "0"]
        rows += [ListRow(_("By idea")), *filter(None, (self._idea_row(i, learner) for i in Idea))]
        solved = _("{count} solved").format(count=len(learner.solved))
        self.heading.text = titled(_("Puzzles"), puzzle_rating(learner.puzzle_rating), solved)
        self.show_rows(rows)

    def action_import(self) -> None:
        question = _("Name a file of positions, or drag it here. Each game in it is one puzzle.")
        self.ask(PromptScreen(_("Open a file"), question), self._open_file)

    def _set_row(
        self, name: str, about: str, keys: Sequence[str], source: Source, learner: Learner
    ) -> ListRow:
        """Return the row that opens the first few of these puzzles."""
        first = shipped().get(keys[0]) if keys else None
        return ListRow(
            name,
            partial(self._open_set, name, keys[: sets.SET_SIZE], source, learner),
            about,
            str(len(keys)),
            preview=lambda: first.puzzle().position if first else None,
        )

    def _idea_row(self, idea: Idea, learner: Learner) -> ListRow | None:
        """Return the row that opens puzzles on an idea, or None if it has none."""
        if not (listed := [each for each in shipped().values() if idea in each.ideas]):
            return None
        solved = sum(each.key in learner.solved for each in listed)
        return ListRow(
            idea.label,
            lambda: self.go(Practise(idea)),
            idea.sentence,
            f"{solved}/{len(listed)}",
            preview=lambda: listed[0].puzzle().position,
        )

    @work(group=HOLDS_INPUT)
    async def _open_set(
        self, name: str, keys: Sequence[str], source: Source, learner: Learner
    ) -> None:
        """Set up the puzzles with these keys, and open them."""
        rng = self.services.rng
        with self.reporting():
            items = await self.services.storage.ask(
                lambda library: sets.items_of(keys, source, library, learner, rng)
            )
            if items:
                self.go(Open(ExerciseScreen(self.services, sets.ExerciseSet(name, items), learner)))

    @work(group=HOLDS_INPUT)
    async def _open_file(self, name: str) -> None:
        """Read the file that the player named, and open its positions as a set."""
        from gomoku_app.records import read_file

        assert self.services.files
        with self.reporting():
            path = self.services.files.typed_path(name)
            reading = await asyncio.to_thread(read_file, path)
            puzzles = sets.file_set(plain(path.name), reading.records)
            self.go(Open(ExerciseScreen(self.services, puzzles)))
            for warning in reading.warnings[:_MOST_WARNINGS]:
                self.go(Trouble(warning))
            if over := len(reading.records) - len(puzzles.items):
                self.notify(_("Games that are over, and left out: {count}").format(count=over))
