"""Games as people type them, such as `h8 i9 j10`, `1. H8 {the centre} 2. I9` or `h8i9j10`."""

from gomoku_app.records.formats.movelist.reading import read
from gomoku_app.records.formats.movelist.writing import packed, write

__all__ = ["packed", "read", "write"]
