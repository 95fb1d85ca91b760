"""The processes that do long computations, so that the event loop never does."""
