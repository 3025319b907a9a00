"""Five in a row, in a terminal."""

__version__ = "0.2.0"
