"""The referee: seats, turns, undo, offers, clocks and Swap2."""
