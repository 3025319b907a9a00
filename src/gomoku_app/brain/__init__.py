"""A level as a Gomocup engine: `pbrain-gomoku`."""
