"""A node for one player, in a browser's worker with no network.

Its rooms, use cases and handlers are the server's own. Only the store, the workers and the
transport differ.
"""
