"""The library screen, which lists past and imported games."""
