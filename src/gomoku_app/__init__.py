"""Five in a row, in a terminal."""

__version__ = "0.3.0"
