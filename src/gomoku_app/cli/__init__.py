"""The `gomoku` command. Each front end is imported only when it is asked for."""

from gomoku_app.cli.entry import main

__all__ = ["main"]
