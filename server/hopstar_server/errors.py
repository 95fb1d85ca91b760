"""What keeps a command from starting, or a node from taking more."""

FULL = "This server is full. Try again in a while."


class StartupError(Exception):
    """Told to the operator as one plain line."""


class FolderInUse(StartupError):
    """A running server holds the data folder."""
