"""Fuzzers for the parsers that we wrote. Each checks one case, made from a `Random`."""
