"""One game between two bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event

from gomoku_app.ai import Bot, Limits
from gomoku_app.ai.gomocup.engine import Engine
from gomoku_app.game import Colour, Ending, GomokuError, Move, Outcome, Position, Rules
from gomoku_app.game.position import play_all, score_for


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
) -> Game | None:
    """None when it was stopped, as a hurried move says nothing of a player."""
    position, moves = play_all(Position.empty(rules), opening), list(opening)
    seconds: dict[Colour, list[float]] = {colour: [] for colour in Colour}
    while not position.outcome and not stop.is_set():
        colour, bot = position.to_move, bots[position.to_move]
        try:
            if isinstance(bot, Engine):
                bot.follow(Position.empty(rules), moves)
                bot.get_ready(position, stop)
            started = now()
            move = bot.decide(position, limits, stop).move
            seconds[colour].append(now() - started)
            position = position.play(move)
        except GomokuError as failure:
            forfeit = Outcome(Ending.FORFEIT, colour.other)
            return None if stop.is_set() else Game(moves, forfeit, seconds, failure)
        moves.append(move)
    return Game(moves, position.outcome, seconds) if position.outcome else None
