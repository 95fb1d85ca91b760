"""The Hopstar server. It has no Python API: its interfaces are the command line and the wire."""

__all__: list[str] = []
