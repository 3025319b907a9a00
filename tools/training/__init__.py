"""Fits the search's weights to its own games. Run it with `make weights`."""
