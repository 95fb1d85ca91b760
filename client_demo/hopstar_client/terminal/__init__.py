"""The terminal client: `hopstar play` and `hopstar watch`."""
