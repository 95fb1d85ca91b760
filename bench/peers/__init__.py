"""Hopstar beside other servers under one workload: `python -m bench.peers --help`."""
