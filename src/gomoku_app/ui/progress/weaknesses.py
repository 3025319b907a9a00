"""The motifs that cost the player most. It looks through their games while it is shown."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.coach.review import Review
from gomoku_app.coach.reviewer import complete
from gomoku_app.coach.weaknesses import Survey, note_motifs, own_games, survey
from gomoku_app.game import Colour, GomokuError
from gomoku_app.library.library import Library
from gomoku_app.text import _
from gomoku_app.text.puzzles import oversight
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.routes import OpenPuzzles
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ChoiceList, keyed

if TYPE_CHECKING:
    from gomoku_app.coach.adviser import Adviser

LISTED = 3
_SECONDS_A_MOVE = 0.02  # Enough for the short wins that decide most games.


class Weaknesses(Vertical):
    DEFAULT_CSS = """
    Weaknesses { height: auto; margin-top: 1; }
    Weaknesses ChoiceList > .option-list--option { padding: 0; }
    """

    survey = var(Survey([], [], 0), init=False)

    @dataclass
    class Reviewed(Message, bubble=False):
        review: Review

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._advice = services, AdviceRunner(self, services)
        self._title, self._list = Caption(), ChoiceList()
        self._list.can_focus = False
        self._games: list[tuple[Review, Colour]] = []

    def compose(self) -> ComposeResult:
        yield from (self._title, self._list)

    @work
    async def look(self, reviewed: Review | None = None) -> None:
        def read(library: Library) -> Survey:
            if reviewed:
                note_motifs(library, reviewed)
            else:
                self._games = own_games(library)
            return survey(library, self._games)

        def review(adviser: "Adviser") -> Message:
            return self.Reviewed(complete(self.survey.waiting[0], adviser))

        with suppress(GomokuError):  # The screen says what is wrong with the library.
            self.survey = await self._services.storage.ask(read)
            if self.survey.waiting:
                self._advice.ask(_SECONDS_A_MOVE, review)

    def practise(self, index: int) -> None:
        for weakness in self.survey.weaknesses[index:][:1]:
            self.app.post_message(OpenPuzzles(weakness.motif))

    def watch_survey(self, found: Survey) -> None:
        title = Content.styled(_("What to practise") if found.weaknesses else "", "bold")
        if found.waiting:
            looking = _("Reading your games: {done} of {total}")
            done = found.games - len(found.waiting)
            title = Content.styled(looking.format(done=done, total=found.games), "$quiet")
        self._title.text = title
        self._list.set_options(
            keyed(str(number), f"{oversight(motif)} ×{times}")
            for number, (motif, times) in enumerate(found.weaknesses[:LISTED], 1)
        )
        self.screen.refresh_bindings()

    def on_weaknesses_reviewed(self, event: Reviewed) -> None:
        self.look(event.review)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._list.highlighted = None
        self.practise(event.option_index)
