"""What stops a match."""


class ArenaError(Exception):
    """Wrong terms or a failing program, told as one plain line."""
