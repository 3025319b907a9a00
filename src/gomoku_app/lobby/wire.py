"""What a host and a visitor's process say to each other: a line of JSON, `[verb, *arguments]`.

Both ends are one installation, so this format is free to change.
"""

import json
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.game.problems import GameProblem
from gomoku_app.lobby.problems import LobbyProblem
from gomoku_app.lobby.views import Doing, Hall, Listing, Proposal, TableView
from gomoku_app.play import saved
from gomoku_app.play.problems import PlayProblem
from gomoku_app.play.score import Score
from gomoku_app.play.state import Action, Request
from gomoku_app.play.terms import Opening, Player, Seat, TimeControl

CRASH_WAS_EXPLAINED = 70  # The exit status of a process that has told its visitor so itself.
_PROBLEMS = {kind.__name__: kind for kind in (GameProblem, PlayProblem, LobbyProblem)}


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
    HALL = auto()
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
    return [type(error.problem).__name__, error.problem.name, error.fields]


def load_error(facts: Any) -> GomokuError:
    kind, name, fields = facts
    return GomokuError(_PROBLEMS[kind][name], **fields)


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


def dump_hall(hall: Hall) -> list[object]:
    offers, games = (
        [[each.id, each.names, dump_proposal(each.proposal)] for each in listings]
        for listings in (hall.offers, hall.games)
    )
    return [hall.people, offers, games]


def load_hall(facts: Any) -> Hall:
    offers, games = (
        tuple(Listing(number, tuple(names), load_proposal(terms)) for number, names, terms in part)
        for part in facts[1:]
    )
    return Hall(tuple((name, Doing(doing)) for name, doing in facts[0]), offers, games)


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
        "wishes": view.wishes,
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
        tuple(map(Seat, facts["wishes"])),
    )


def _seat(number: int | None) -> Seat | None:
    return None if number is None else Seat(number)
