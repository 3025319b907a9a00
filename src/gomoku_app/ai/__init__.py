"""The computer's opponents: `make_bot(level)` gives a `Bot`, which decides on moves."""

from gomoku_app.ai.bot import Bot, Decision, Limits
from gomoku_app.ai.levels import Level, make_bot
from gomoku_app.ai.reasons import Reason

__all__ = ["Bot", "Decision", "Level", "Limits", "Reason", "make_bot"]
