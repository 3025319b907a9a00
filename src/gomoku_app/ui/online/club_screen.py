"""What the club's screens share: a list to choose from, and a table beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.lobby.club_views import ClubView
from gomoku_app.lobby.messages import ToHost
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList


@dataclass
class Asked(Message):
    """The visitor asks something of the host."""

    request: ToHost


class OpenTournament(Message):
    pass


class Row(NamedTuple):
    """One line of the list, and what choosing it does. A line that does nothing is a heading."""

    id: str
    text: Content | str
    run: Callable[[], object] | None = None


class ClubScreen(FullScreen):
    """The base of the screens that show a `ClubView`. Tab moves to the table, to scroll it."""

    AUTO_FOCUS = "ChoiceList"
    DEFAULT_CSS = """
    ClubScreen {
        #body { height: 1fr; padding: 1 1 0 1; align-horizontal: center; }
        ChoiceList { width: 1fr; max-width: 50; height: 1fr; }
        ChoiceList > .option-list--option-disabled { color: $quiet; }
        VerticalScroll {
            width: 41;
            margin-left: 1;
            padding: 0 0 0 1;
            background: $surface;
            scrollbar-size-vertical: 1;
        }
        #table { height: auto; text-wrap: nowrap; }
        #note { height: auto; padding: 0 2; color: $quiet; }
        &.-narrow #body { layout: vertical; }
        &.-narrow VerticalScroll { height: 1fr; margin-left: 0; }
    }
    """

    club: var[ClubView] = var(ClubView(False, (), None), init=False)

    def __init__(self, services: Services, club: ClubView, you: str) -> None:
        super().__init__(services)
        self.set_reactive(ClubScreen.club, club)
        self.you = you
        self.heading, self.table, self.note = Heading(), Caption(id="table"), Caption(id="note")
        self._list, self._rows = ChoiceList(), list[Row]()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self._list, VerticalScroll(self.table), id="body")
        yield from (self.note, KeyBar())

    def resume(self) -> None:
        self.show()

    def watch_club(self) -> None:
        self.show()

    def show(self) -> None:
        """Fill in the heading, the list, the table and the note."""
        raise NotImplementedError

    def request(self, request: ToHost) -> None:
        """Have the app send a request to the host."""
        self.go(Asked(request))

    @property
    def chosen_id(self) -> str:
        """The id of the highlighted row, or "" if there is none."""
        index = self._list.highlighted
        return "" if index is None else self._rows[index].id

    def show_rows(self, rows: Iterable[Row]) -> None:
        """Replace the list's rows. The highlight follows its row, or else goes to the first."""
        chosen, self._rows = self.chosen_id, list(rows)
        self._list.set_options(
            Option(Content.assemble(row.text), row.id, disabled=not row.run) for row in self._rows
        )
        usable = {row.id: index for index, row in enumerate(self._rows) if row.run}
        self._list.highlighted = usable.get(chosen, next(iter(usable.values()), None))

    def show_table(self, heading: str, lines: Iterable[tuple[str, str]]) -> None:
        """Fill the table with lines, each given with a member's name. The visitor's is bold."""
        styled = (Content.styled(line, "bold" if name == self.you else "") for name, line in lines)
        self.table.text = Content("\n").join([Content.styled(heading, "$quiet"), *styled])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for row in self._rows:
            if row.id == event.option_id and row.run:
                row.run()


def right_aligned(text: str, width: int) -> str:
    """Return text with spaces before it, so that it fills so many columns."""
    return " " * (width - Content(text).cell_length) + text
