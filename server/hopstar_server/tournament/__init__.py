"""Who plays whom in a tournament, and who is ahead, as pure functions."""
