"""The server's one port: WebSocket connections, their quotas, and the browser client's files."""
