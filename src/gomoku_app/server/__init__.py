"""Hosting over SSH: a process on a pseudo-terminal for each visitor, and the lobby in this one."""
