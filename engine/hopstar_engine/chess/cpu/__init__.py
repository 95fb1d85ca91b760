"""The CPUs of the chess games."""
