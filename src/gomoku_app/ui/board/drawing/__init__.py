"""How a board looks: pure functions from what is on a point to its characters."""
