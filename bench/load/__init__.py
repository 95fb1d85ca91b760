"""A load generator on the Python client. It starts its own servers, on loopback."""
