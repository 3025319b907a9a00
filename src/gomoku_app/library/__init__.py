"""The player's games and progress, in SQLite."""
