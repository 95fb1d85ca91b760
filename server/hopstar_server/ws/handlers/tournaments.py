"""The requests about tournaments."""

from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {}
