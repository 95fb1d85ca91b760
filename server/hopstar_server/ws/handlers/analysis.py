"""The request of the analysis board."""

from hopstar_protocol.analysis import Analyse
from hopstar_server.features import analysis
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {Analyse: analysis.analyse}
