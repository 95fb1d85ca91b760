"""The requests about clubs."""

from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {}
