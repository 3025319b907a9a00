"""The search. A module with a `.pxd` of C types beside it is compiled, and also runs as it is."""
