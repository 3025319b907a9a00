"""The board as pixels, for terminals that can show them."""
