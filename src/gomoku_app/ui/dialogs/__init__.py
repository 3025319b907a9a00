"""Boxes over another screen that ask one thing."""
