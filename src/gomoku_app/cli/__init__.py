"""The `gomoku` command."""
