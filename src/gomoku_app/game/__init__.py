"""The game as pure values: points, rules, positions and records."""

from gomoku_app.game.errors import GomokuError
from gomoku_app.game.points import PASS, Colour, Move, Point
from gomoku_app.game.position import Ending, Outcome, Position
from gomoku_app.game.record import Node, Record
from gomoku_app.game.rules import Rule, Rules

__all__ = [
    "PASS",
    "Colour",
    "Ending",
    "GomokuError",
    "Move",
    "Node",
    "Outcome",
    "Point",
    "Position",
    "Record",
    "Rule",
    "Rules",
]
