"""Playing and watching other visitors of a host."""
