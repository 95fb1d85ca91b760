"""The protocol's JSON Schema, generated from the message types."""

from typing import Any, get_args

import msgspec

from hopstar_protocol.errors import Error
from hopstar_protocol.events import AnyEvent
from hopstar_protocol.messages import AnyNotice, AnyOk, AnyRequest


def json_schema() -> dict[str, Any]:
    """A schema for any message, with one for each direction under `$defs`."""
    requests = get_args(AnyRequest)
    answers = (*get_args(AnyOk), Error, *get_args(AnyEvent), *get_args(AnyNotice))
    references, definitions = msgspec.json.schema_components((*requests, *answers))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Hopstar protocol, version 1",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {
            "ClientMessage": {"anyOf": references[: len(requests)]},
            "ServerMessage": {"anyOf": references[len(requests) :]},
            **definitions,
        },
    }
