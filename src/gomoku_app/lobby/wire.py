"""What a host and a visitor's process say to each other: a line of JSON, `[verb, *arguments]`.

Both ends are one installation, so this format is free to change.
"""

import json
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.fouls import Foul
from gomoku_app.game.notation import NotationProblem
from gomoku_app.game.position import MoveProblem
from gomoku_app.game.rules import RulesProblem
from gomoku_app.language import N_
from gomoku_app.lobby.lobby import LobbyProblem
from gomoku_app.lobby.views import Activity, Listing, LobbyView, Proposal, TableView
from gomoku_app.play import saved
from gomoku_app.play.actions import PlayProblem
from gomoku_app.play.openings import Opening, OpeningProblem
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, Request
from gomoku_app.play.terms import Player, TermsProblem, TimeControl
from gomoku_app.play.turn import TurnProblem

CRASH_WAS_EXPLAINED = 70  # The exit status of a process that has told its visitor so itself.


class HostProblem(Problem):
    """What a host tells a visitor, whose own process puts it in their language."""

    WINDOW_TOO_LARGE = N_(
        "This host draws at most {columns} columns and {rows} rows, so part of your window"
        " stays empty."
    )
    LIBRARY_FULL = N_(
        "This host keeps up to {games} games, or {megabytes} MB, for each visitor."
        " Delete some in the library to save more."
    )
    NO_STORAGE = N_("This host cannot keep your games and settings just now.")
    SEARCHES_BUSY = N_("The host is busy, so the computer waits its turn to think.")
    # Why a visit ends.
    IDLE = N_("You were away for a while, so the host has let you go. Come back soon.")
    FLOOD = N_(
        "Sorry, that was more input than this host takes at once ({kilobytes} KB)."
        " You are welcome to connect again."
    )
    REPLACED = N_("You have connected from somewhere else, and go on there.")
    SHUTDOWN = N_("The host is shutting down. If you came with a key, your games are saved.")
    CRASHED = N_("Sorry, gomoku stopped on an unexpected error. Please connect again.")


# All that a host can refuse or announce. One is sent as its place in this list.
_PROBLEMS = [
    *(*HostProblem, *LobbyProblem),
    *(*PlayProblem, *TurnProblem, *OpeningProblem, *TermsProblem, *saved.SavedProblem),
    *(*MoveProblem, *Foul, *RulesProblem, *NotationProblem),
]


class Ask(StrEnum):
    """From the visitor."""

    OFFER = auto()
    WITHDRAW = auto()
    ACCEPT = auto()
    WATCH = auto()
    LEAVE = auto()
    ACT = auto()
    REMATCH = auto()
    SEARCH = auto()
    SEARCHED = auto()


class Tell(StrEnum):
    """From the host."""

    WELCOME = auto()
    LOBBY = auto()
    TABLE = auto()
    ACTED = auto()  # The answer to each ACT, refused or not.
    NOTICE = auto()
    MAY_SEARCH = auto()
    FAREWELL = auto()


class Welcome(NamedTuple):
    name: str
    is_guest: bool
    think_time: float
    return_time: float
    most_games: int
    library_mb: int


def encode(verb: Ask | Tell, *arguments: object) -> bytes:
    return json.dumps([verb, *arguments], separators=(",", ":"), default=str).encode() + b"\n"


def decode(line: bytes) -> tuple[str, list[Any]]:
    verb, *arguments = json.loads(line)
    return verb, arguments


def load_action(text: str, rules: Rules) -> Action:
    return Request(text) if text in list(Request) else saved.parse_step(text, rules)


def dump_error(error: GomokuError) -> list[object]:
    return [_PROBLEMS.index(error.problem), error.fields]


def load_error(facts: Any) -> GomokuError:
    place, fields = facts
    return GomokuError(_PROBLEMS[place], **fields)


def dump_proposal(proposal: Proposal) -> list[object]:
    rules = proposal.rules
    board = [rules.width, rules.height, rules.connect, rules.rule]
    return [*board, proposal.opening, proposal.time_control, proposal.seat]


def load_proposal(facts: Any) -> Proposal:
    width, height, connect, rule, opening, clock, seat = facts
    return Proposal(
        Rules(int(width), int(height), int(connect), Rule(rule)),
        Opening(opening),
        None if clock is None else TimeControl.parse(clock),
        _seat(seat),
    )


def dump_lobby(view: LobbyView) -> list[object]:
    offers, games = (
        [
            [each.id, each.names, dump_proposal(each.proposal), each.is_adjourned]
            for each in listings
        ]
        for listings in (view.offers, view.games)
    )
    return [view.people, offers, games]


def load_lobby(facts: Any) -> LobbyView:
    offers, games = (
        tuple(
            Listing(n, tuple(names), load_proposal(terms), flag) for n, names, terms, flag in part
        )
        for part in facts[1:]
    )
    return LobbyView(
        tuple((name, Activity(activity)) for name, activity in facts[0]), offers, games
    )


def dump_table(view: TableView, now: float) -> dict[str, object]:
    state = view.state
    return {
        "id": view.id,
        "match": saved.dump(state, now),
        "turn_id": state.turn_id,
        "running": state.clock and state.clock.running,
        "seat": view.seat,
        "winners": [winner and winner.name for winner in view.earlier.winners],
        "absent": view.absent,
        "wait": None if view.deadline is None else view.deadline - now,
        "wants_rematch": view.wants_rematch,
        "is_adjourned": view.is_adjourned,
    }


def load_table(facts: Any, now: float) -> TableView:
    state = saved.load(facts["match"])
    clock = state.clock and state.clock.run(_seat(facts["running"]), now)
    return TableView(
        facts["id"],
        replace(state, clock=clock, turn_id=facts["turn_id"]),
        _seat(facts["seat"]),
        Score(tuple(name and Player(name) for name in facts["winners"])),
        tuple(map(Seat, facts["absent"])),
        None if facts["wait"] is None else now + facts["wait"],
        tuple(map(Seat, facts["wants_rematch"])),
        facts["is_adjourned"],
    )


def _seat(number: int | None) -> Seat | None:
    return None if number is None else Seat(number)
