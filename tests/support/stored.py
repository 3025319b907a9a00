"""What a released version stored, which must always open."""

from pathlib import Path

LIBRARY_VERSION_1 = Path(__file__).parents[1] / "library" / "library-version-1.db"
