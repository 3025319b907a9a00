"""Hints, reviews, puzzles and the lesson, as data."""
