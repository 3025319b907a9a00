"""Past and imported games."""
