"""The screen of the club's finished games and its members' ratings."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.reactive import var

from gomoku_app.lobby.club_views import ARCHIVE_PAGE, ArchivedGame, RatedMember
from gomoku_app.lobby.messages import FetchGame, ListArchive
from gomoku_app.text import N_, _
from gomoku_app.text.club import result_text
from gomoku_app.ui.online.club_screen import ClubScreen, Row, right_aligned
from gomoku_app.ui.widgets.caption import titled


class ArchiveScreen(ClubScreen):
    BINDINGS = [Binding("v", "review", N_("Review"), tooltip=N_("Find the game's mistakes"))]

    games: var[tuple[ArchivedGame, ...]] = var((), init=False)

    def on_mount(self) -> None:
        self.request(ListArchive())

    def about(self) -> list[str]:
        return [
            _(
                "Games of five in a row between members are rated, apart from your rating against"
                " the computer. A rating with a question mark is still unsure."
            )
        ]

    def watch_games(self) -> None:
        self.show()

    def show(self) -> None:
        self.heading.text = titled(_("The club"), _("Games and ratings"))
        self.show_rows(self._make_rows())
        heading = " " * 15 + right_aligned(_("Rating"), 8) + right_aligned(_("Games"), 9)
        places = enumerate(self.club.ratings, 1)
        self.show_table(heading, ((each.name, _rating_line(n, each)) for n, each in places))
        empty = _("Finished games between members will be listed here.")
        self.note.text = _("Enter replays a game on the analysis board.") if self.games else empty

    def action_review(self) -> None:
        if self.chosen_id.isdigit():
            self.request(FetchGame(int(self.chosen_id), to_review=True))

    def _make_rows(self) -> Iterator[Row]:
        """Yield a page of games under their dates, and a row that leads to the next page."""
        date = ""
        for game in self.games:
            if game.date != date:
                date = game.date
                yield Row(f"date of {game.id}", date)
            text = f" {result_text(game.result)} ".join(game.names)
            yield Row(str(game.id), text, partial(self.request, FetchGame(game.id)))
        if len(self.games) == ARCHIVE_PAGE and (last := self.games[-1].id) > 1:
            yield Row(f"before {last}", _("Older games"), partial(self.request, ListArchive(last)))


def _rating_line(place: int, member: RatedMember) -> str:
    if not member.games:
        return f"    {member.name}"
    mark = "?" if member.is_provisional else " "
    return f"{place:>3} {member.name:<11}{member.rating:>8}{mark}{member.games:>8}"
