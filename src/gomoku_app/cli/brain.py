"""`pbrain-gomoku`. Its script goes straight to `brain`, to start sooner."""

from gomoku_app.brain.command import main

__all__ = ["main"]
