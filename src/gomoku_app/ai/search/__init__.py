"""The alpha-beta search, its network and its solvers.

A module with a `.pxd` of C types beside it is compiled by Cython, and also runs as plain Python.
"""
