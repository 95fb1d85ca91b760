"""Where rooms are kept: one contract, with Redis and SQLite behind it."""
