"""The player's ratings and course, each idea's strength, and their results against the levels."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from gomoku_app.ai.levels import LADDER, NAMES, Opponent
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.rating import History
from gomoku_app.learning.learner import Learner, Strength
from gomoku_app.learning.own_games import LATEST_GAMES
from gomoku_app.learning.standing import standing_lines, strength_sentence
from gomoku_app.learning.today_words import streak
from gomoku_app.text import N_, _
from gomoku_app.text.levels import level_name, level_title
from gomoku_app.text.rating import about_ratings
from gomoku_app.ui.learner_screen import LearnerScreen
from gomoku_app.ui.progress.chart import RatingChart
from gomoku_app.ui.routes import Play, Practise, TakeLesson
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList

_FROM_THE_TOP = LADDER[::-1]
_BAR = 5


class IdeaList(ChoiceList):
    BINDINGS = [
        Binding("enter,space", "select", N_("Practise")),
        Binding("s", "screen.lesson", N_("Lesson"), tooltip=N_("Take this idea's lesson")),
        Binding("tab,right", "app.focus_next", N_("Levels")),
    ]


class LevelList(ChoiceList):
    BINDINGS = [
        Binding("enter,space", "select", N_("Play this level")),
        Binding("tab,left", "app.focus_next", N_("Ideas")),
    ]


class ProgressScreen(LearnerScreen):
    AUTO_FOCUS = "IdeaList"
    GAMES_TO_READ = LATEST_GAMES
    DEFAULT_CSS = """
    ProgressScreen {
        #top, #lists { align-horizontal: center; }
        #top { height: 6; }
        #lists { height: 1fr; }
        #standing, #ideas { width: 44; }
        #standing { height: auto; padding: 1 1 0 1; }
        RatingChart, #levels { width: 36; }
        .columns { padding: 0 1; color: $quiet; }
        ChoiceList { height: 1fr; }
        ChoiceList:blur > .option-list--option-highlighted {
            color: $foreground;
            background: $panel;
        }
        #about { height: 2; padding: 0 1; color: $quiet; text-align: center; }
        &.-high #top { height: 10; margin-bottom: 1; }
        &.-narrow RatingChart, &.-narrow #levels { display: none; }
        &.-narrow #standing, &.-narrow #ideas { width: 1fr; }
    }
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._heading, self._standing, self._chart = (
            Heading(),
            Caption(id="standing"),
            RatingChart(),
        )
        self._ideas, self._levels, self._about = IdeaList(), LevelList(), Caption(id="about")
        self._strengths: list[tuple[Idea, Strength]] = []

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._standing, self._chart, id="top")
        with Horizontal(id="lists"):
            titles = _columns((_("Idea"), 27), (_("Lately"), 14))
            yield Vertical(Caption(titles, classes="columns"), self._ideas, id="ideas")
            titles = _level_columns(" ", _("Level"), _("Rating"), _("W-D-L"))
            yield Vertical(Caption(titles, classes="columns"), self._levels, id="levels")
        yield from (self._about, KeyBar())

    def about(self) -> list[str]:
        ideas = _("An idea's bar shows how often you saw it lately, in puzzles and in your games.")
        return [*about_ratings(), ideas]

    async def show(self, learner: Learner, unread: int) -> None:
        history = learner.history
        reading = _("Reading your games: {count} to go").format(count=unread) if unread else ""
        self._heading.text = titled(_("Progress"), streak(learner.streak), reading)
        lines = standing_lines(learner)
        self._standing.text = Content("\n").join(
            _columns((name, 10)).stylize("$quiet") + text for name, text in lines
        )
        self._chart.history = history
        weak = learner.weak_ideas
        order = sorted(
            Idea,
            key=lambda i: (
                weak.index(i) if i in weak else len(weak),
                not any(learner.strengths[i]),
            ),
        )
        self._strengths = [(idea, learner.strengths[idea]) for idea in order]
        self._ideas.show(_idea_line(*each) for each in self._strengths)
        self._ideas.highlighted = self._ideas.highlighted or 0
        self._levels.show(_level_line(level, history) for level in _FROM_THE_TOP)
        if self._levels.highlighted is None:
            self._levels.highlighted = _FROM_THE_TOP.index(
                history.rating.level if history.results else LADDER[0]
            )
        self._describe()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._ideas:
            self.go(Practise(self._strengths[event.option_index][0]))
        else:
            self.services.remember(opponent=_FROM_THE_TOP[event.option_index].id)
            self.go(Play())

    def action_lesson(self) -> None:
        if self._ideas.highlighted is not None:
            self.go(TakeLesson(self._strengths[self._ideas.highlighted][0]))

    def _describe(self) -> None:
        """Say more about the highlighted idea or level, in the lines below the lists."""
        if self._levels.has_focus:
            level = _FROM_THE_TOP[self._levels.highlighted or 0]
            self._about.text = _("{level}: {sees}").format(
                level=level_title(level), sees=_(level.sees)
            )
        elif self._ideas.highlighted is not None:
            idea, strength = self._strengths[self._ideas.highlighted]
            self._about.text = f"{idea.sentence}\n{strength_sentence(strength)}"


def _columns(*cells: tuple[str, int]) -> Content:
    return Content().join(Content(text).truncate(width, pad=True) for text, width in cells)


def _level_columns(mark: str, level: str, rating: str, record: str) -> Content:
    return _columns((mark, 2), (level, 12), (rating, 8), (record, 11))


def _level_line(level: Opponent, history: History) -> Content:
    scores = history.scores_against(level)
    record = "-".join(str(scores.count(score)) for score in (1, 0.5, 0)) if scores else ""
    name = f"{level.number:2} {level_name(level) if level.number in NAMES else ''}"
    line = _level_columns("✓" if 1 in scores else "", name, f"{level.rating:4}", record)
    return line.stylize("bold") if 1 in scores else line


def _idea_line(idea: Idea, strength: Strength) -> Content:
    """Return an idea's name with a bar for its strength, if it has come up."""
    if strength.share is None:
        return _columns((idea.label, 27))
    filled = round(_BAR * strength.share)
    note = _("weak") if strength.is_weak else f"{strength.solved}/{sum(strength)}"
    bar = f"{'━' * filled}{'─' * (_BAR - filled)} {note}"
    line = _columns((idea.label, 27), (bar, 13))
    return line.stylize("bold") if strength.is_weak else line
