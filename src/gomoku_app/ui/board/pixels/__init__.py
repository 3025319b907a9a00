"""The board as pixels, for terminals that can show them."""

CURSOR_REACH = 0.26  # From each corner of a cell, as a part of its side.
