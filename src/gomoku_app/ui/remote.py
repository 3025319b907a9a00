"""A game that the host referees, as a sitting for the game screen."""

from functools import partial
from typing import TYPE_CHECKING

from gomoku_app.game import GomokuError
from gomoku_app.lobby.remote import RemoteMatch
from gomoku_app.lobby.views import TableView
from gomoku_app.lobby.wire import Ask
from gomoku_app.text import _
from gomoku_app.text.lobby import waiting_for
from gomoku_app.text.play import player_name
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.sitting import Sitting

if TYPE_CHECKING:
    from gomoku_app.ui.visit import VisitApp


class RemoteTable:
    def __init__(self, app: "VisitApp", view: TableView) -> None:
        self._app, self.view = app, view
        self._match = RemoteMatch(view.id, view.state, app.link, app.now)
        self.sitting = Sitting(self._match, app.rng, app.limits, {})
        self.sitting.seats = [] if view.seat is None else [view.seat]
        self.sitting.earlier = view.earlier
        self.sitting.leave = self._leave
        self.sitting.remark = waiting_for(view, app.now())
        if view.seat is not None:
            self.sitting.rematch = partial(app.request, Ask.REMATCH, view.id)
        self._countdown = app.set_interval(1, self._count_down)

    @property
    def is_playing(self) -> bool:
        return self.view.seat is not None and not self.view.state.outcome

    def show(self, view: TableView) -> None:
        before, self.view = self.view, view
        self.sitting.remark = waiting_for(view, self._app.now())
        if view.state.outcome and before.state.outcome:
            self._report_on_rematch(before)
        else:
            self._match.show(view.state)

    def answered(self, refusal: GomokuError | None) -> None:
        try:
            self._match.answered(refusal)
        except GomokuError as error:
            self._screen.warn(error)

    def close(self) -> None:
        self._countdown.stop()

    @property
    def _screen(self) -> GameScreen:
        return self._app.get_screen("game", GameScreen)

    def _count_down(self) -> None:
        if self.sitting.remark != waiting_for(self.view, self._app.now()):
            self.show(self.view)

    def _leave(self) -> None:
        if self.is_playing:
            question = _("Leaving resigns this game. Leave it?")
            self._screen.confirm(question, _("Resign"), _("Keep playing"), self._app.show_lobby)
        else:
            self._app.show_lobby()

    def _report_on_rematch(self, before: TableView) -> None:
        view, seat = self.view, self.view.seat
        if seat is None:
            return
        if seat.other in view.absent and seat.other not in before.absent:
            news = _("{name} has left.")
        elif view.wants_rematch != before.wants_rematch:
            yours = seat in view.wants_rematch
            news = _("Waiting for {name} to agree.") if yours else _("{name} wants a rematch.")
        else:
            return
        name = player_name(view.state.terms.players[seat.other])
        self._app.clear_notifications()
        self._app.notify(news.format(name=name), timeout=60, markup=False)
