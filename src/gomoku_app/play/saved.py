"""A match as JSON, to be continued later or elsewhere. Users keep this format: only add to it."""

import json
from dataclasses import replace
from typing import Any

from gomoku_app.game import Colour, Ending, GomokuError, Outcome, Position, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import names_of, parse_move, parse_points
from gomoku_app.language import N_
from gomoku_app.play.clock import Clock, Times
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState, Offer, Request
from gomoku_app.play.terms import Player, Terms, TimeControl
from gomoku_app.play.turn import Step


class SavedProblem(Problem):
    NOTHING_TO_CONTINUE = N_("There is no unfinished game to continue.")
    DAMAGED_MATCH = N_("That saved game is damaged, and cannot be continued.")


def dump(state: MatchState, now: float) -> str:
    """Return a match as JSON, with its clocks as they stand at `now`."""
    terms, rules = state.terms, state.rules
    fields = {
        "rules": [rules.width, rules.height, rules.connect, rules.rule],
        "setup": {colour: list(map(str, terms.start.stones.of(colour))) for colour in Colour},
        "first": terms.start.to_move,
        "players": [[player.name, player.bot] for player in terms.players],
        "opening": terms.opening,
        "time_control": terms.time_control and str(terms.time_control),
        "undo_needs_consent": terms.undo_needs_consent,
        "practice": terms.is_practice,
        "auto": terms.is_auto,
        "given": names_of(terms.given),
        "steps": [str(turn.step) for turn in state.turns[1:]],
        "times": state.clock and [_rounded(turn.times) for turn in state.turns],
        "clock": state.clock and _rounded(state.clock.read(now)),
        "ended": state.ended and [state.ended.ending, state.ended.winner],
        "offer": state.offer,
        "aids": sorted(state.aids),
        "off_strength": state.is_off_strength,
        "token": state.token,
    }
    return json.dumps(fields, separators=(",", ":"))


def load(text: str) -> MatchState:
    """Return the match in this JSON with its clocks stopped, or raise GomokuError.

    The steps are refereed again, so that damage cannot pass for a game.
    """
    try:
        return _state(json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise GomokuError(SavedProblem.DAMAGED_MATCH) from error


def parse_step(text: str, rules: Rules) -> Step:
    """Return the move or opening choice that a word such as "h8" or "white" stands for."""
    return Choice(text) if text in list(Choice) else parse_move(text, rules)


def _state(fields: Any) -> MatchState:
    """Build a match from the parsed JSON that `dump` wrote."""
    terms = _terms(fields)
    state = MatchState.begin(terms, (parse_step(step, terms.rules) for step in fields["steps"]))
    if terms.time_control:
        timed = zip(state.turns, fields["times"], strict=True)
        turns = tuple(replace(turn, times=_times(times)) for turn, times in timed)
        state = replace(state, turns=turns, clock=Clock(_times(fields["clock"])))
    if ended := fields["ended"]:
        state = replace(state, ended=Outcome(Ending(ended[0]), ended[1] and Colour(ended[1])))
    if offer := fields["offer"]:
        state = replace(state, offer=Offer(Seat(offer[0]), Request(offer[1])))
    return replace(
        state,
        aids=frozenset(map(Request, fields["aids"])),
        is_off_strength=bool(fields.get("off_strength")),
        token=str(fields.get("token", state.token)),
    )


def _terms(fields: Any) -> Terms:
    """Build a match's terms from the parsed JSON. Older releases lack the last three keys."""
    width, height, connect, rule = fields["rules"]
    rules = Rules(width, height, connect, Rule(rule))
    black, white = (parse_points(" ".join(fields["setup"][colour]), rules) for colour in Colour)
    first, second = (Player(name, bot) for name, bot in fields["players"])
    return Terms(
        Position.set_up(rules, black, white, Colour(fields["first"])),
        (first, second),
        Opening(fields["opening"]),
        fields["time_control"] and TimeControl.parse(fields["time_control"]),
        fields["undo_needs_consent"],
        fields.get("practice", False),
        fields.get("auto", False),
        parse_points(fields.get("given", ""), rules),
    )


def _times(pair: Any) -> Times:
    return float(pair[0]), float(pair[1])


def _rounded(times: Times | None) -> list[float]:
    """Return the times rounded to milliseconds, or an empty list for None."""
    return [round(seconds, 3) for seconds in times or ()]
