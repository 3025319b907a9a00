"""Opening books: sets of positions with their moves, notes and engine results."""
