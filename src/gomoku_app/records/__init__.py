"""Reading and writing game files."""

from gomoku_app.records.api import Format, Reading, Writing, read, read_file, write, write_file

__all__ = ["Format", "Reading", "Writing", "read", "read_file", "write", "write_file"]
