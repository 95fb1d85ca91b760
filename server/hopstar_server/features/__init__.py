"""Use cases. Each takes a `Caller` and typed arguments, and gives a result or raises a `Refusal`.

They know no transport, so a socket request, an HTTP route, a command and a timer can share one.
"""
