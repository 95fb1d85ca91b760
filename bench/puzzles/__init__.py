"""Making the puzzles, and proving them again."""
