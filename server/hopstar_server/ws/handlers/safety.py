"""The requests about blocks, reports and invitations to the server."""

from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {}
