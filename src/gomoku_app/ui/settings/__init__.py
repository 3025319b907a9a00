"""How the app looks and behaves."""
