"""Today: ten minutes of repeats, a lesson, a few puzzles and a game."""

from collections.abc import Callable
from functools import partial

from textual import work
from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive

from gomoku_app.game import Position
from gomoku_app.learning import today as planning
from gomoku_app.learning import today_words as words
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.course import course
from gomoku_app.learning.learner import STARTS, Experience, Learner, note_experience
from gomoku_app.learning.today import Activity, ActivityKind, Day
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.exercise import ExerciseScreen
from gomoku_app.ui.learn.listing import ListingScreen, ListRow
from gomoku_app.ui.routes import Open, OpenToday, PlayLevel
from gomoku_app.ui.widgets.caption import paragraphs, titled

_EXPERIENCES = {
    Experience.NEW: (N_("I am new to it"), N_("Begin with the rules and the first shapes.")),
    Experience.CASUAL: (
        N_("I play now and then"),
        N_("Begin with how to make two threats at once."),
    ),
    Experience.EXPERIENCED: (N_("I am experienced"), N_("Begin with long forced wins.")),
}


class TodayScreen(ListingScreen):
    GAMES_TO_READ = 1
    BINDINGS = [
        Binding("s", "set_up", N_("Too easy or hard?"), tooltip=N_("Choose again where you start"))
    ]

    _has_plan = reactive(False, bindings=True)
    _has_answered = False

    def about(self) -> list[str]:
        return [
            _(
                "Each day has a few short things to do, in any order. Stop whenever you like: what"
                " you have done is kept, and what you have not does not pile up."
            )
        ]

    def action_back(self) -> None:
        """Go back to the day's plan from the question, or else leave."""
        if self._has_answered and not self._has_plan:
            self.resume()
        else:
            super().action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "set_up" or self._has_plan

    async def show(self, learner: Learner, unread: int) -> None:
        self.heading.text = titled(_("Today"), words.streak(learner.streak))
        if not learner.experience:
            self.action_set_up()
        elif unread:
            self.show_rows([], lead=_("Looking at your last game..."))
        else:
            rng = self.services.rng
            with self.reporting():
                day = await self.services.storage.ask(
                    lambda games: planning.day_for(games, learner, rng)
                )
                self._show_day(day, learner)

    def action_set_up(self) -> None:
        """Show the first day's one question, with its answers as the rows."""
        self._has_plan = False
        rows = [
            ListRow(
                _(name),
                partial(self._answer, experience),
                _(about),
                preview=_first_example(experience),
            )
            for experience, (name, about) in _EXPERIENCES.items()
        ]
        self.show_rows(
            rows,
            0,
            _("One question, so that you start in the right place: how much have you played?"),
        )

    def _show_day(self, day: Day, learner: Learner) -> None:
        """List the day's activities. Once all are done, add what improved and what comes next."""
        self._has_plan = self._has_answered = True
        rows = [self._row(activity, day, learner) for activity in day.activities]
        left = [index for index, row in enumerate(rows) if not row.is_done]
        if left:
            self.show_rows(rows, left[0], words.lead(day, learner))
            return
        gains, tomorrow = words.gains(day, learner), words.tomorrow(learner)
        summary = paragraphs(
            Content.assemble(
                (_("Done for today"), "bold $success"), *(f"\n{gain}" for gain in gains)
            ),
            Content.assemble((_("Tomorrow"), "bold"), "\n", tomorrow),
        )
        self.show_rows(rows, len(rows) - 1, summary=summary)

    def _row(self, activity: Activity, day: Day, learner: Learner) -> ListRow:
        """Return the row that starts an activity, ticked if it is done."""
        level = planning.level_for(learner, 1 if self.services.settings.you_start else -1)
        is_done = day.is_done(activity, learner)
        name, note, about = words.describe(activity, is_done, level)
        if activity.kind is ActivityKind.GAME:
            return ListRow(
                name, lambda: self.go(PlayLevel(level.id, OpenToday)), about, note, is_done
            )
        start = partial(self._open, activity, name, day, learner)
        return ListRow(name, start, about, note, is_done, partial(_preview, activity))

    @work(group=HOLDS_INPUT)
    async def _answer(self, experience: Experience) -> None:
        """Keep the answer. If the day has been planned already, plan it again from there."""
        services = self.services
        today, rule = services.today(), services.settings.rules.rule

        def start(library: Library) -> None:
            note_experience(library, experience)
            if planning.stored_day(library, learner := Learner.read(library, today, rule)):
                planning.plan_again(library, learner, services.rng)

        with self.reporting():
            await services.storage.ask(start)
            self.resume()

    @work(group=HOLDS_INPUT)
    async def _open(self, activity: Activity, name: str, day: Day, learner: Learner) -> None:
        with self.reporting():
            make = partial(day.set_for, activity, name, learner, self.services.rng)
            if (exercises := await self.services.storage.ask(make)).items:
                self.go(Open(ExerciseScreen(self.services, exercises, learner)))


def _first_example(experience: Experience) -> Callable[[], Position]:
    return lambda: course()[STARTS[experience].lesson].example.position


def _preview(activity: Activity) -> Position | None:
    if activity.kind is ActivityKind.LESSON and activity.idea:
        return course()[activity.idea].example.position
    listed = (shipped()[key] for key in activity.keys if key in shipped())
    return next((each.puzzle().position for each in listed), None)
