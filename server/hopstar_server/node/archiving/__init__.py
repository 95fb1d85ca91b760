"""A node's work for the archive: following the logs, and all that comes of that."""
