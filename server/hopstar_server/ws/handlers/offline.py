"""The requests about games that were played on a device."""

from hopstar_protocol.offline import Discard, Upload
from hopstar_server.features import offline
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {Upload: offline.upload, Discard: offline.discard}
