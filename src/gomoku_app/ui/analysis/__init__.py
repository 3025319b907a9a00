"""Studying and annotating a game, with the engine looking on."""
