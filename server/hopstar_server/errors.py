"""The mistakes that keep a command from starting."""


class StartupError(Exception):
    """Told to the operator as one plain line."""


class FolderInUse(StartupError):
    """A running server holds the data folder."""
