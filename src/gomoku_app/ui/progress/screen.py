"""The ladder with the player's results, beside their rating and recent form."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.ai.levels import LADDER, NAMES, Opponent
from gomoku_app.coach.rating import History
from gomoku_app.text import N_, _, ngettext
from gomoku_app.text.levels import level_name, level_title
from gomoku_app.text.rating import about_ratings, rating_with_margin
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.progress.chart import RatingChart
from gomoku_app.ui.progress.weaknesses import LISTED, Weaknesses
from gomoku_app.ui.routes import Play
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, paragraphs, titled
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList

_FROM_THE_TOP = LADDER[::-1]
_RECENT = 10
_FORM = {1: (N_("W"), "bold $success"), 0.5: (N_("D"), "bold"), 0: (N_("L"), "bold $error")}


class Ladder(ChoiceList):
    BINDINGS = [Binding("enter,space", "select", N_("Play this level"))]


class ProgressScreen(FullScreen):
    AUTO_FOCUS = "Ladder"
    BINDINGS = [
        Binding(
            "1",
            "practise(0)",
            N_("Practise"),
            key_display="1-3",
            tooltip=N_("Solve puzzles on what costs you most"),
        ),
        *(Binding(str(n + 1), f"practise({n})", show=False) for n in range(1, LISTED)),
    ]
    DEFAULT_CSS = """
    ProgressScreen {
        #body { height: 1fr; align-horizontal: center; }
        #ladder { width: 36; }
        #columns { padding: 0 1; color: $quiet; }
        Ladder { max-height: 1fr; }
        #standing { width: 1fr; max-width: 80; padding: 1 1 0 2; }
        #standing Caption { height: auto; }
        #sees { padding: 0 1; color: $quiet; }
        &.-high #body { margin-top: 1; }
        &.-narrow #standing { display: none; }
    }
    """

    history = var(History(), init=False, always_update=True)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._heading, self._sees, self._ladder = Heading(), Caption(id="sees"), Ladder()
        self._rating, self._chart, self._form = Caption(), RatingChart(), Caption()
        self._weaknesses = Weaknesses(services)

    def compose(self) -> ComposeResult:
        yield self._heading
        with Horizontal(id="body"):
            columns = _columns(" ", _("Level"), _("Rating"), _("W-D-L"))
            yield Vertical(Caption(columns, "columns"), self._ladder, id="ladder")
            yield Vertical(self._rating, self._chart, self._form, self._weaknesses, id="standing")
        yield from (self._sees, KeyBar())

    def resume(self) -> None:
        self._load()
        self._weaknesses.look()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "practise" or bool(self._weaknesses.survey.weaknesses)

    def action_practise(self, index: int) -> None:
        self._weaknesses.practise(index)

    def about(self) -> list[str]:
        return about_ratings()

    def watch_history(self, history: History) -> None:
        count = len(history.results)
        games = ngettext("{count} rated game", "{count} rated games", count).format(count=count)
        is_brief = count and self.has_class("-narrow")
        rating = rating_with_margin(history.rating) if is_brief else ""
        self._heading.text = titled(_("Progress"), rating, games)
        self._ladder.show(_rung(level, history) for level in _FROM_THE_TOP)
        self._ladder.highlighted = _FROM_THE_TOP.index(history.rating.level if count else LADDER[0])
        self._chart.history = history
        self._rating.text = _standing(history)
        self._form.text = _form(history)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        level = _FROM_THE_TOP[event.option_index]
        self._sees.text = _("{level}: {sees}").format(level=level_title(level), sees=_(level.sees))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.services.remember(opponent=_FROM_THE_TOP[event.option_index].id)
        self.go(Play())

    @work(group=HOLDS_INPUT)
    async def _load(self) -> None:
        history = self.history
        with self.reporting():
            history = await self.services.storage.ask(lambda games: History.of(games.results()))
        self.history = history


def _columns(mark: str, level: str, rating: str, record: str) -> Content:
    cells = zip((mark, level, rating, record), (2, 12, 8, 11), strict=True)
    return Content().join(Content(text).truncate(width, pad=True) for text, width in cells)


def _rung(level: Opponent, history: History) -> Content:
    scores = history.scores_against(level)
    record = "-".join(str(scores.count(score)) for score in _FORM) if scores else ""
    name = f"{level.number:2} {level_name(level) if level.number in NAMES else ''}"
    line = _columns("✓" if 1 in scores else "", name, f"{level.rating:4}", record)
    return line.stylize("bold") if 1 in scores else line


def _standing(history: History) -> Content:
    if not history.results:
        invitation = _("Finish a game without a hint or an undo, and it will show here.")
        return paragraphs(Content.styled(_("No rating yet"), "bold"), invitation)
    rating = history.rating
    title = _("Provisional rating") if rating.is_provisional else _("Rating")
    suited = _("An even match: {level}").format(level=level_title(rating.level))
    scale = _("This program's scale, no federation's")
    return Content.assemble(
        f"{title}  ",
        (rating_with_margin(rating), "bold $primary"),
        f"\n{suited}\n",
        (scale, "$quiet"),
    )


def _form(history: History) -> Content:
    if not (recent := history.results[-_RECENT:]):
        return Content()
    marks = (Content.styled(_(_FORM[r.score][0]), _FORM[r.score][1]) for r in recent)
    return Content.assemble(_("Recent form"), "  ", Content(" ").join(marks))
