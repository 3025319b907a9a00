"""Choosing the board, the opponent, the rules and the clock. The menu and the lobby both use it."""
