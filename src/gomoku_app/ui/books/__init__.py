"""The list of the player's opening books."""
