"""The other visitors of a soak's host: they play, watch, chat, organise and drop at random."""

import random

from gomoku_app.game import Rule, Rules
from gomoku_app.lobby import messages
from gomoku_app.lobby.club_views import Result, System
from gomoku_app.lobby.messages import AbortGame, AcceptOffer, AskRematch, JoinTable, LeaveTable
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice
from gomoku_app.play.state import Request
from gomoku_app.play.terms import TimeControl
from tests.support.club import Club

NAMES = ("heron", "otter", "wren")
_PROPOSALS = [
    Proposal(Rules(3, 3, 3)),
    Proposal(Rules(7, 6, 4), time_control=TimeControl(1, 0)),
    Proposal(Rules(rule=Rule.RENJU), Opening.SWAP2),
]


class Crowd:
    def __init__(self, club: Club, rng: random.Random, visitor: str) -> None:
        self._club, self._rng, self._visitor = club, rng, visitor
        club.database.execute("UPDATE members SET is_organiser = 1")
        self._present = set(NAMES)
        club.enter(visitor, *NAMES)
        # The visitor comes back to a game, which a short soak would seldom reach by chance.
        club.pair(visitor, NAMES[0], _PROPOSALS[0])
        club.drop(visitor)

    def stir(self) -> None:
        """A second passes, and one of them does something, which the host may well refuse."""
        club, name = self._club, self._rng.choice(NAMES)
        with club.lock:
            club.tick(1)
            if name not in self._present:
                if self._rng.random() < 0.05:
                    self._present.add(name)
                    club.enter(name)
            elif self._rng.random() < 0.01:
                self._present.remove(name)
                club.drop(name)
            elif self._rng.random() < 0.15:
                club.ask(name, self._club_message())
            else:
                self._act(name)
            club.heard[name].clear()
            club.filed.clear()

    def _club_message(self) -> messages.ToHost:
        rng = self._rng
        usual = [messages.EnterTournament(), messages.StartRound()] * 3
        return rng.choice(
            [
                *usual,
                messages.Say("[b]五\x1b[2J " * rng.randrange(12)),
                messages.MakeOffer(rng.choice(_PROPOSALS), self._visitor),
                messages.CreateTournament(rng.choice([*System]), rng.choice(_PROPOSALS), 2),
                messages.SetResult(rng.randint(1, 3), rng.randint(1, 2), rng.choice([*Result])),
                rng.choice([messages.LeaveTournament(), messages.EndTournament()]),
            ]
        )

    def _act(self, name: str) -> None:
        club, rng = self._club, self._rng
        view, hall = club.lobby.table_view(Person(name, name)), club.lobby.view()
        if view is None:
            listing = rng.choice([None, *hall.offers, *hall.games])
            if listing and rng.random() < 0.1:
                club.ask(name, (AcceptOffer if listing in hall.offers else JoinTable)(listing.id))
            elif rng.random() < 0.1:
                club.offer(name, rng.choice(_PROPOSALS))
        elif view.state.outcome or view.seat is None:
            club.ask(name, rng.choice((AskRematch, LeaveTable))(view.id))
        elif view.aborted_by is not None or rng.random() < 0.02:
            club.ask(name, rng.choice((AbortGame, LeaveTable))(view.id))
        elif rng.random() < 0.2:
            club.act(name, rng.choice([*Request, *Choice]))
        elif points := view.state.position.legal_points():
            club.act(name, str(rng.choice(points)))
