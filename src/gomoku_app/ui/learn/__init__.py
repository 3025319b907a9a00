"""Today, the lessons and the puzzles, and the one screen on which all exercises are done."""
