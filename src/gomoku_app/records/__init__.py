"""Reading and writing game files."""

from gomoku_app.records.api import read, read_file, write, write_file
from gomoku_app.records.values import Format, Reading, Writing

__all__ = ["Format", "Reading", "Writing", "read", "read_file", "write", "write_file"]
