"""The analysis board, for studying and annotating a game with the engine's help."""
