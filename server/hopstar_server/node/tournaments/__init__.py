"""Running tournaments. Any node may do any step, and may die in it."""
