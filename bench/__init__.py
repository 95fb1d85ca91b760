"""Measurements and proofs, run from a clone of the repository."""
