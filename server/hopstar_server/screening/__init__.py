"""Screens names and text that strangers will see, for abuse and for contact details."""

from hopstar_server.screening.links import has_link
from hopstar_server.screening.screen import DEFAULT, Fault, Screen

__all__ = ["DEFAULT", "Fault", "Screen", "has_link"]
