"""The maker of the shipped puzzles."""
