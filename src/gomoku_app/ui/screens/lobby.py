"""Who is here, their offers, and the games to watch."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gomoku_app.lobby import wire
from gomoku_app.lobby.views import Listing, LobbyView, Proposal
from gomoku_app.lobby.wire import Ask
from gomoku_app.text import _, ngettext
from gomoku_app.text import lobby as words
from gomoku_app.text.game import versus
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.screens.lobby_offer import OfferScreen
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line, heading
from gomoku_app.ui.widgets.long_list import LongList

if TYPE_CHECKING:
    from gomoku_app.ui.visit import VisitApp

_NAME_WIDTH = 12


class Item(NamedTuple):
    id: int  # 0 for the first, which is the visitor's own offer or the way to make one.
    title: str
    terms: str
    verb: str
    run: Callable[[], object]
    note: str


class LobbyScreen(BaseScreen[None]):
    AUTO_FOCUS = "LongList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-wide")]  # noqa: RUF012 (Textual's own)
    DEFAULT_CSS = """
    LobbyScreen {
        Horizontal { height: 1fr; padding: 1 1 0 1; align-horizontal: center; }
        LongList { width: 1fr; max-width: 64; }
        VerticalScroll { width: 26; margin-left: 1; }
        #status { height: 1; padding: 0 2; color: $quiet; }
        &.-narrow VerticalScroll { display: none; }
    }
    """

    def __init__(self, app: "VisitApp") -> None:
        super().__init__()
        self._visit = app
        self._list = LongList(_lines, lines=2)
        self._people = Static(id="people")
        self._heading, self._status = Line(id="heading"), Line(id="status")
        self._key_bar = KeyBar()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._list, VerticalScroll(self._people, classes="panel", can_focus=False))
        yield self._status
        yield self._key_bar

    def on_mount(self) -> None:
        self.watch(self._visit, "hall", self._show)

    def about(self) -> list[str]:
        return words.lobby_in_full(self._visit.welcome)

    def commands(self) -> Sequence[Command]:
        item = self._list.chosen
        offer = Command("o", self._offer, "o", _("Offer"), _("Offer a game"))
        return [
            *([Command("enter space", item.run, "Enter", item.verb, item.verb)] if item else []),
            offer,
            *self._list.commands(),
            self.help_command(),
            self.menu_command(),
        ]

    def on_long_list_moved(self) -> None:
        self._key_bar.show(self.commands())
        self._status.show(self._list.chosen.note if self._list.chosen else "")

    def on_long_list_opened(self) -> None:
        if self._list.chosen and self.is_active:
            self._list.chosen.run()

    def _show(self, hall: LobbyView) -> None:
        # The choice follows its item. If that has gone, Enter must not accept another's offer.
        items, chosen = list(self._items(hall)), self._list.chosen
        ids = [item.id for item in items]
        self._list.show(items, ids.index(chosen.id) if chosen and chosen.id in ids else 0)
        count = len(hall.people)
        here = ngettext("{count} person here", "{count} people here", count).format(count=count)
        you = _("You are {name}").format(name=self._visit.welcome.name)
        self._heading.show(heading(_("Lobby"), you))
        self._people.update(
            Content("\n").join([Content.styled(f"{here}\n", "bold"), *self._names(hall)])
        )

    def _names(self, hall: LobbyView) -> Iterator[Content]:
        for name, doing in sorted(hall.people, key=lambda person: person[0].casefold()):
            style = "bold $primary" if name == self._visit.welcome.name else ""
            shown = Content.styled(name, style).truncate(_NAME_WIDTH, pad=True)
            yield Content.assemble(shown, (words.activity_name(doing), "$quiet"))

    def _items(self, hall: LobbyView) -> Iterator[Item]:
        app = self._visit
        own = next((offer for offer in hall.offers if offer.names == (app.welcome.name,)), None)
        yield self._own_item(own, alone=len(hall.people) < 2)
        for offer in hall.offers:
            if offer is not own:
                yield Item(
                    offer.id,
                    _("{name} offers a game").format(name=offer.names[0]),
                    words.terms_line(offer.proposal),
                    _("Accept"),
                    partial(app.request, Ask.ACCEPT, offer.id),
                    words.who_starts(offer.proposal, yours=False),
                )
        for game in hall.games:
            yield Item(
                game.id,
                versus(*game.names),
                words.terms_line(game.proposal),
                _("Watch"),
                partial(app.watch_game, game.id),
                "",
            )

    def _own_item(self, offer: Listing | None, alone: bool) -> Item:
        if offer:
            note = _("It stands while you play the computer or solve puzzles.")
            withdraw = partial(self._visit.request, Ask.WITHDRAW)
            terms = words.terms_line(offer.proposal)
            return Item(0, _("Your offer is waiting"), terms, _("Withdraw"), withdraw, note)
        note = _("Nobody else is here yet. An offer will wait for them.") if alone else ""
        terms = _("You choose the board, the rule and the clock")
        return Item(0, _("Offer a game"), terms, _("Choose"), self._offer, note)

    def _offer(self) -> None:
        def send(proposal: Proposal) -> None:
            self._list.choose(0)
            self._visit.request(Ask.OFFER, wire.dump_proposal(proposal))

        self._visit.ask(OfferScreen(self._visit), send)


def _lines(item: Item) -> list[tuple[str, str]]:
    return [(item.title, item.verb), (item.terms, "")]
