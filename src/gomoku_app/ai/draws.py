"""Whether a bot agrees to a draw."""

from threading import Event

from gomoku_app.ai.bot import Estimator, Limits
from gomoku_app.game import Colour, Position
from gomoku_app.game.threats import possible_lines

_MOST_SECONDS = 0.5
_LOSING = 0.25  # Chances below which a draw is welcome: at any time,
_NOT_BETTER = 0.55  # and once the game has run its course.
_LONG_GAME = 60  # Stones; or half of a small board.


def accepts_draw(
    judge: Estimator, position: Position, colour: Colour, limits: Limits, stop: Event
) -> bool:
    """Tell whether the bot that plays `colour` accepts a draw.

    It does when it stands clearly worse, cannot win any more, or is no better in a long game.
    """
    if not possible_lines(position.stones, colour):
        return True
    seconds = _MOST_SECONDS if limits.seconds is None else min(limits.seconds, _MOST_SECONDS)
    movers = judge.chance(position, Limits(seconds, limits.nodes), stop)
    own = movers if colour is position.to_move else 1 - movers
    is_long = position.stones.placed >= min(_LONG_GAME, position.stones.count(None))
    return own < (_NOT_BETTER if is_long else _LOSING)
