"""The store of a single node, in an SQLite file."""
