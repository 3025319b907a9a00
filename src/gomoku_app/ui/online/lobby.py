"""The lobby's screen: who is here, their offers, and the games to watch."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.config.settings import Settings, Starter
from gomoku_app.lobby.club_views import ClubView
from gomoku_app.lobby.messages import (
    AcceptOffer,
    DeclineOffer,
    JoinTable,
    MakeOffer,
    ToHost,
    Welcome,
    WithdrawOffer,
)
from gomoku_app.lobby.views import Listing, LobbyView, Proposal
from gomoku_app.play.seat import Seat
from gomoku_app.text import N_, _, ngettext
from gomoku_app.text import lobby as words
from gomoku_app.text.club import stage_of
from gomoku_app.text.game import versus
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.online.archive import ArchiveScreen
from gomoku_app.ui.online.club_screen import Asked, OpenTournament
from gomoku_app.ui.routes import Open
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.setup.card import Setup, SetupCard
from gomoku_app.ui.setup.fields import FIELDS, Field
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList, in_columns

_NAME_WIDTH = 13
_TOURNAMENT_ROW, _CHALLENGE_ROW = -1, -2  # Offers and games have ids from 1.
_SEATS = {Starter.YOU: Seat.FIRST, Starter.COMPUTER: Seat.SECOND, Starter.ALTERNATE: None}


def _starters(settings: Settings) -> list[Item]:
    """Return the choices of who starts an offered game."""
    return [
        Item(Starter.ALTERNATE, _("By chance"), _("A rematch changes sides")),
        Item(Starter.YOU, _("You"), _("Moving first is an advantage")),
        Item(Starter.COMPUTER, _("Your opponent"), _("A harder game for you")),
    ]


_OFFER_FIELDS = {name: FIELDS[name] for name in ("game", "rule", "opening", "clock")} | {
    "starts": Field(N_("Who starts"), _starters)
}


class LobbyRow(NamedTuple):
    """One row of the lobby's list, and what choosing it does."""

    id: int  # 0 for the first, which is the visitor's own offer or the way to make one.
    title: str
    terms: str
    run: Callable[[], object]
    note: str = ""

    def option(self) -> Option:
        return Option(Content.assemble((self.title, "bold"), "\n", self.terms), str(self.id))


class LobbyScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding("n", "answer(False)", N_("Decline"), tooltip=N_("Turn this challenge down")),
        Binding("1", "chat", N_("Chat"), tooltip=N_("Talk with the other members")),
        Binding("2", "tournament", N_("Tournament"), tooltip=N_("Enter, follow or run one")),
        Binding("3", "archive", N_("The club"), tooltip=N_("The members' games and ratings")),
    ]
    DEFAULT_CSS = """
    LobbyScreen {
        #body { height: 1fr; padding: 1 1 0 1; align-horizontal: center; }
        ChoiceList { width: 1fr; max-width: 64; height: 1fr; }
        ChoiceList > .option-list--separator { color: $panel; }
        VerticalScroll { width: 27; margin-left: 1; padding: 1 1 0 2; background: $surface; }
        #people { height: auto; }
        #note { padding: 0 2; color: $quiet; }
        &.-narrow VerticalScroll { display: none; }
    }
    """

    view = var(LobbyView(), init=False)
    club: var[ClubView | None] = var(None, init=False)  # None unless the visitor is a member.

    @dataclass
    class Offered(Message):
        terms: Settings

    def __init__(
        self,
        services: Services,
        welcome: Welcome,
        view: LobbyView,
        club: ClubView | None,
        terms: Settings,
    ) -> None:
        """`terms` are the choices that the card for a new offer starts with."""
        super().__init__(services)
        self.set_reactive(LobbyScreen.view, view)
        self.set_reactive(LobbyScreen.club, club)
        self._welcome, self._terms = welcome, terms
        self._list, self._rows = ChoiceList(), list[LobbyRow]()
        self._people, self._note = Caption(id="people"), Caption(id="note")

    def compose(self) -> ComposeResult:
        yield Heading(titled(_("Lobby"), _("You are {name}").format(name=self._welcome.name)))
        yield Horizontal(self._list, VerticalScroll(self._people, can_focus=False), id="body")
        yield from (self._note, KeyBar())

    def resume(self) -> None:
        self.watch_view()

    def about(self) -> list[str]:
        return words.lobby_help(self._welcome)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "answer":
            return any(each.id == self._chosen_id and each.to for each in self.view.offers)
        return action not in ("chat", "tournament", "archive") or self.club is not None

    async def action_chat(self) -> None:
        await self.app.run_action("chat")

    def action_tournament(self) -> None:
        self.go(OpenTournament())

    def action_archive(self) -> None:
        if self.club:
            self.go(Open(ArchiveScreen(self.services, self.club, self._welcome.name)))

    def action_answer(self, is_yes: bool) -> None:
        """Decline the highlighted challenge. Enter is what accepts one."""
        self._request(DeclineOffer(self._chosen_id))

    @property
    def _chosen_id(self) -> int:
        return self._rows[self._list.highlighted or 0].id if self._rows else 0

    def watch_club(self) -> None:
        self.watch_view()

    def watch_view(self) -> None:
        """Show the lobby's latest offers, games and people."""
        # The choice follows its row. If that has gone, Enter must not accept another's offer.
        chosen = self._chosen_id
        self._rows = list(self._make_rows())
        ids = [row.id for row in self._rows]
        self._list.set_options(part for row in self._rows for part in (row.option(), None))
        self._list.highlighted = ids.index(chosen) if chosen in ids else 0
        count = len(self.view.people)
        here = ngettext("{count} person here", "{count} people here", count).format(count=count)
        people = sorted(self.view.people, key=lambda person: person[0].casefold())
        names = (in_columns(name, _NAME_WIDTH, words.activity_name(does)) for name, does in people)
        self._people.text = Content("\n").join([Content.styled(f"{here}\n", "bold"), *names])

    def on_option_list_option_highlighted(self) -> None:
        self._note.text = self._rows[self._list.highlighted or 0].note
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for row in self._rows:
            if str(row.id) == event.option_id:
                row.run()

    def _request(self, request: ToHost) -> None:
        """Have the app send a request to the host."""
        self.go(Asked(request))

    def _make_rows(self) -> Iterator[LobbyRow]:
        """Yield the list's rows: the visitor's own offer, the club's, other offers, and games."""
        own = next((each for each in self.view.offers if each.names == (self._welcome.name,)), None)
        yield self._own_row(own)
        if self.club:
            terms = _("Only they can accept")
            yield LobbyRow(_CHALLENGE_ROW, _("Challenge a member"), terms, self._challenge)
            if tournament := self.club.tournament:
                title = " · ".join([_("Tournament"), stage_of(tournament)])
                terms = words.terms_line(tournament.proposal)
                yield LobbyRow(_TOURNAMENT_ROW, title, terms, self.action_tournament)
        for offer in self.view.offers:
            if offer is not own and offer.to in ("", self._welcome.name):
                title = _("{name} challenges you") if offer.to else _("Play {name}")
                title = title.format(name=offer.names[0])
                accept = partial(self._request, AcceptOffer(offer.id))
                note = words.who_starts(offer.proposal, yours=False)
                yield LobbyRow(offer.id, title, words.terms_line(offer.proposal), accept, note)
        for game in self.view.games:
            players = versus(*game.names)
            is_own = self._welcome.name in game.names
            title = players if is_own else _("Watch {players}").format(players=players)
            watch = partial(self._request, JoinTable(game.id))
            note = words.game_note(game, self._welcome.name)
            yield LobbyRow(game.id, title, words.terms_line(game.proposal), watch, note)

    def _own_row(self, offer: Listing | None) -> LobbyRow:
        """Return the first row, which withdraws the visitor's offer or makes one."""
        if offer:
            note = _("Your offer is waiting. It stands while you do something else here.")
            withdraw = partial(self._request, WithdrawOffer())
            terms = words.terms_line(offer.proposal)
            title = _("Withdraw your challenge to {name}") if offer.to else _("Withdraw your offer")
            return LobbyRow(0, title.format(name=offer.to), terms, withdraw, note)
        is_alone = len(self.view.people) < 2
        note = _("Nobody else is here yet. An offer will wait for them.") if is_alone else ""
        terms = _("You choose the board, the rule and the clock")
        return LobbyRow(0, _("Offer a game"), terms, self._offer, note)

    def _challenge(self) -> None:
        """Ask which of the members who are here to challenge, and then for the terms."""
        here = dict(self.view.people)
        items = [
            Item(each.name, each.name, words.activity_name(here[each.name]))
            for each in (self.club.ratings if self.club else ())
            if each.name in here and each.name != self._welcome.name
        ]
        if items:
            self.ask(PickerScreen(_("Challenge a member"), items), lambda i: self._offer(i.value))
        else:
            self.notify(_("No other member is here."))

    def _offer(self, to: str = "") -> None:
        """Ask for the terms of a game, and offer it to anyone or to one member."""

        def send(setup: Setup) -> None:
            terms = self._terms = setup.settings
            self.go(self.Offered(terms))
            if setup.is_ready:
                offer = Proposal(
                    terms.rules, terms.opening, terms.time_control, _SEATS[terms.starts]
                )
                self._request(MakeOffer(offer, to))

        card = SetupCard(_("Offer a game"), _("Offer"), self._terms, _OFFER_FIELDS, engines=None)
        self.ask(card, send)
