"""One game between two bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Event

from gomoku_app.ai import Bot, Limits
from gomoku_app.ai.bot import TimeLeft
from gomoku_app.ai.gomocup.engine import Engine
from gomoku_app.ai.timing import time_for_move
from gomoku_app.game import Colour, Ending, GomokuError, Move, Outcome, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import play_all, score_for
from gomoku_app.language import N_
from gomoku_app.play.terms import TimeControl


class ClockProblem(Problem):
    OUT_OF_TIME = N_("A move took {used} s, with {left} s left on the clock.")


@dataclass
class Game:
    moves: list[Move]  # The opening's included.
    outcome: Outcome
    seconds: Mapping[Colour, list[float]] = field(default_factory=dict)  # For each move thought.
    failure: GomokuError | None = None  # Why the loser forfeited.

    def score(self, colour: Colour) -> float:
        return score_for(colour, self.outcome)


def play_game(
    bots: Mapping[Colour, Bot],
    rules: Rules,
    opening: Sequence[Move],
    limits: Limits,
    stop: Event,
    now: Callable[[], float],
    control: TimeControl | None = None,
    draw_after: int | None = None,
) -> Game | None:
    """Play a game from an opening to its end. A bot that fails or runs out of time forfeits.

    A game that reaches `draw_after` moves is drawn. Return None if it was stopped, as a hurried
    move says nothing of a player.
    """
    position, moves = play_all(Position.empty(rules), opening), list(opening)
    seconds: dict[Colour, list[float]] = {colour: [] for colour in Colour}
    while not position.outcome and not stop.is_set():
        if draw_after is not None and len(moves) >= draw_after:
            return Game(moves, Outcome(Ending.STATED, None), seconds)
        colour, bot = position.to_move, bots[position.to_move]
        clock = _time_left(control, seconds[colour]) if control else None
        try:
            if isinstance(bot, Engine):
                bot.follow(Position.empty(rules), moves)
                bot.get_ready(position, stop)
            started = now()
            move = bot.decide(position, _limits_for(bot, position, limits, clock), stop).move
            seconds[colour].append(used := now() - started)
            if clock and used > clock.left:
                times = {"used": f"{used:.3f}", "left": f"{clock.left:.3f}"}
                raise GomokuError(ClockProblem.OUT_OF_TIME, **times)
            position = position.play(move)
        except GomokuError as failure:
            ending = Ending.TIME if failure.problem is ClockProblem.OUT_OF_TIME else Ending.FORFEIT
            forfeit = Outcome(ending, colour.other)
            return None if stop.is_set() else Game(moves, forfeit, seconds, failure)
        moves.append(move)
    return Game(moves, position.outcome, seconds) if position.outcome else None


def _time_left(control: TimeControl, used: Sequence[float]) -> TimeLeft:
    whole = control.minutes * 60
    return TimeLeft(whole + len(used) * control.increment - sum(used), whole, control.increment)


def _limits_for(bot: Bot, position: Position, limits: Limits, clock: TimeLeft | None) -> Limits:
    """Return the limits for one move. An engine shares out its clock itself; a level does not."""
    if clock is None:
        return limits
    most = (
        clock.left
        if isinstance(bot, Engine)
        else time_for_move(clock.left, clock.increment, position)
    )
    return replace(limits, seconds=min(most, limits.seconds or most), clock=clock)
