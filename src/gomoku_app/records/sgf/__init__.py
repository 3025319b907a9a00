"""Smart Game Format: the one format that holds all of a record."""

from gomoku_app.records.sgf.reading import read
from gomoku_app.records.sgf.writing import write

__all__ = ["read", "write"]
