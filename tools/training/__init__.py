"""Trains the search's network on the search's own games. Run it with `make weights`."""
