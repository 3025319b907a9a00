"""RenLib's .lib: a tree on 15x15, depth first, with a point and flags for each node."""

from gomoku_app.records.formats.renlib.reading import RenLibProblem, is_renlib, read
from gomoku_app.records.formats.renlib.writing import write

__all__ = ["RenLibProblem", "is_renlib", "read", "write"]
