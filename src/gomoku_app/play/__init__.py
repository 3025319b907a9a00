"""The referee: seats, turns, undo, offers, clocks and opening rules."""
