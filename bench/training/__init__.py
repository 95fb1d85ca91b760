"""Training the master's networks by self-play. Run it as `python -m bench.training`."""
