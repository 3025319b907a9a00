"""How the app behaves in a terminal."""
