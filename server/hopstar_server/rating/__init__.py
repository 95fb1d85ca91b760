"""Ratings, as pure functions: how a game changes one, and which rank one stands for."""
