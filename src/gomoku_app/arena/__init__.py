"""Matches between two bots, and what their results show."""
