"""The player's rating, and the levels that they have beaten."""
