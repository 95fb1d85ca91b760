"""The WebSocket: connections, their rate limits, and turning messages into use cases."""
