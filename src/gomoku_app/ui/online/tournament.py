"""The tournament's screen: entering, the boards and standings, and the organiser's commands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual.binding import Binding
from textual.content import Content

from gomoku_app.lobby import messages
from gomoku_app.lobby.club_views import MOST_ROUNDS, Board, Result, Standing, System, TournamentView
from gomoku_app.lobby.views import Proposal
from gomoku_app.text import N_, _, ngettext
from gomoku_app.text import club as words
from gomoku_app.text.game import versus
from gomoku_app.text.lobby import terms_line
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.online.club_screen import ClubScreen, Row, right_aligned
from gomoku_app.ui.setup.card import Setup, SetupCard
from gomoku_app.ui.setup.fields import FIELDS
from gomoku_app.ui.widgets.caption import titled

_FIELDS = {name: FIELDS[name] for name in ("game", "rule", "opening", "clock")}
_USUAL_CLOCK = "10+5"


class TournamentScreen(ClubScreen):
    BINDINGS = [
        Binding("1", "set_result", N_("Set result"), tooltip=N_("Give or correct this result"))
    ]

    def about(self) -> list[str]:
        return words.tournament_help()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "set_result" or bool(self.club.is_organiser and self._chosen_game)

    def show(self) -> None:
        tournament = self.club.tournament
        self.show_rows([*self._commands(tournament), *self._boards(tournament)])
        # In a round robin all meet the same opponents, so their points part nobody.
        is_swiss = bool(tournament and tournament.system is System.SWISS)
        columns = (_("Points"), "Cut", "Buch", "SB") if is_swiss else (_("Points"), "SB")
        heading = " " * 15 + "".join(right_aligned(name, 6) for name in columns)
        standings = tournament.standings if tournament else ()
        self.show_table(heading, ((s.name, _standing_line(s, is_swiss)) for s in standings))
        if tournament:
            details = words.system_name(tournament.system), words.stage_of(tournament)
            self.heading.text = titled(_("Tournament"), *details)
            self.note.text = terms_line(tournament.proposal)
        else:
            self.heading.text = titled(_("Tournament"))
            self.note.text = _("No tournament is open.")

    def action_set_result(self) -> None:
        """Ask for the result of the highlighted game, and send it."""
        if board := self._chosen_game:
            self._ask_result(board)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    @property
    def _chosen_game(self) -> Board | None:
        """The highlighted pairing, unless it is a bye or the highlight is on a command."""
        boards = self.club.tournament.boards if self.club.tournament else ()
        return next((b for b in boards if _id_of(b) == self.chosen_id and len(b.names) > 1), None)

    def _commands(self, tournament: TournamentView | None) -> Iterator[Row]:
        """Yield a row for each thing that this member can do now."""
        is_organiser = self.club.is_organiser
        if not tournament or tournament.is_over:
            if is_organiser:
                yield Row("new", _("New tournament"), self._create)
            return
        is_between_rounds = all(board.result for board in tournament.boards)
        players = [each.name for each in tournament.standings if not each.is_withdrawn]
        if self.you not in players:
            enter = partial(self.request, messages.EnterTournament())
            yield Row("enter", _("Enter the tournament"), enter)
        if is_organiser and is_between_rounds:
            title = _("Start round {round}").format(round=tournament.round + 1)
            yield Row("start", title, partial(self._confirm, title, messages.StartRound()))
        if self.you in players:
            title = _("Leave the tournament")
            yield Row("leave", title, partial(self._confirm, title, messages.LeaveTournament()))
        if is_organiser and players:
            yield Row("withdraw", _("Withdraw a player"), partial(self._withdraw, players))
        if is_organiser and is_between_rounds:
            title = _("End the tournament")
            yield Row("end", title, partial(self._confirm, title, messages.EndTournament()))

    def _boards(self, tournament: TournamentView | None) -> Iterator[Row]:
        """Yield every round's games under its number, the latest round first."""
        for board in tournament.boards if tournament else ():
            if board.number == 1:
                yield Row(f"round {board.round}", _("Round {round}").format(round=board.round))
            players = versus(*board.names) if len(board.names) > 1 else board.names[0]
            text = Content.assemble(f"{players:<26}", (words.board_state(board), "bold"))
            yield Row(_id_of(board), text, partial(self._watch, board))

    def _watch(self, board: Board) -> None:
        if board.table_id is None:
            self.notify(_("That game is not being played now. Finished ones are under The club."))
        else:
            self.request(messages.JoinTable(board.table_id))

    def _confirm(self, command: str, request: messages.ToHost) -> None:
        dialog = ConfirmScreen(_("Are you sure?"), command, _("Back"))
        self.confirm(dialog, partial(self.request, request))

    def _withdraw(self, players: list[str]) -> None:
        picker = PickerScreen(_("Withdraw a player"), [Item(name, name) for name in players])
        self.ask(picker, lambda item: self.request(messages.WithdrawPlayer(item.value)))

    def _ask_result(self, board: Board) -> None:
        first, second = (_("{name} wins").format(name=name) for name in board.names)
        names = [first, _("Draw"), second, _("Both lose")]
        items = [Item(result, name) for result, name in zip(Result, names, strict=True)]
        self.ask(
            PickerScreen(versus(*board.names), items),
            lambda item: self.request(messages.SetResult(board.round, board.number, item.value)),
        )

    def _create(self) -> None:
        """Ask for the system and the games' terms, and open the tournament."""

        def ask_terms(item: Item) -> None:
            settings = self.services.settings
            if not settings.time_control:
                settings = replace(settings, clock=_USUAL_CLOCK)
            card = SetupCard(item.name, _("Open entries"), settings, _FIELDS, engines=None)
            self.ask(card, partial(send, *item.value))

        def send(system: System, rounds: int, setup: Setup) -> None:
            if setup.is_ready:
                terms = setup.settings
                proposal = Proposal(terms.rules, terms.opening, terms.time_control)
                self.request(messages.CreateTournament(system, proposal, rounds))

        self.ask(
            PickerScreen(_("New tournament"), list(_systems(len(self.club.ratings)))), ask_terms
        )


def _systems(members: int) -> Iterator[Item]:
    """Yield the kinds of tournament, each with its system and its number of Swiss rounds.

    A Swiss is offered only with about as many rounds as the club has players for.
    """
    note = _("Everyone plays everyone. Best for up to seven players")
    yield Item((System.ROUND_ROBIN, 1), words.system_name(System.ROUND_ROBIN), note)
    for rounds in range(2, min(members // 2 + 2, MOST_ROUNDS) + 1):
        name = ngettext("Swiss, {count} round", "Swiss, {count} rounds", rounds)
        note = _("For {count} players or more").format(count=2 * rounds)
        yield Item((System.SWISS, rounds), name.format(count=rounds), note)


def _id_of(board: Board) -> str:
    return f"{board.round}.{board.number}"


def _standing_line(line: Standing, is_swiss: bool) -> str:
    """Return a line of the table. A player who has withdrawn has a dash for a place."""
    opponents = (line.buchholz_cut, line.buchholz) if is_swiss else ()
    numbers = (line.points, *opponents, line.berger)
    place = "-" if line.is_withdrawn else line.place
    return f"{place:>3} {line.name:<11}" + "".join(f"{number:>6g}" for number in numbers)
