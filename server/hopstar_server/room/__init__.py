"""What a room does, as pure functions: `decide` gives events, and `apply` folds them."""
