"""Reading games."""
