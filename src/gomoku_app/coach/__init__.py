"""What the coach knows about positions and games: ideas, reasons, reviews and puzzles."""
