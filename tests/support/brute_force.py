"""Who wins, by trying every move."""

from functools import cache

from gomoku_app.game import PASS


@cache
def children(position):
    moves = position.legal_points() + [PASS] * position.rules.allows_passing
    return [position.play(move) for move in moves]


@cache
def wins(position, colour, plies):
    """Whether `colour` has a five within so many plies, whatever the other does."""
    if position.outcome or plies <= 0:
        return bool(position.outcome) and position.outcome.winner is colour
    choose = any if position.to_move is colour else all
    return choose(wins(child, colour, plies - 1) for child in children(position))
