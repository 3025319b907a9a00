"""The board's widgets, and how they are drawn."""
