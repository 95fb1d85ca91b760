"""The CPU players of the Diamond Game."""
