"""The Diamond Game: Chinese Checkers with a king."""
