"""Smart Game Format: the one format that holds all of a record."""

from gomoku_app.records.formats.sgf.reading import SIGN, read
from gomoku_app.records.formats.sgf.writing import write

__all__ = ["SIGN", "read", "write"]
