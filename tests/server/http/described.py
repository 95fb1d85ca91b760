"""Asking the API, and holding each answer to the server's own description."""

import itertools
import json
from functools import cache

from jsonschema import Draft202012Validator

from tests.support.fetching import fetch

_addresses = itertools.count(1)


def new_address():
    """The header by which a server that trusts loopback sees another household."""
    return {"X_Forwarded_For": f"2001:db8:ffff:{next(_addresses):x}::1"}


@cache
def description(server):
    return json.loads(fetch(server.port, "/api/openapi.json").body)


def get(server, route, room="", query="", **headers):
    """The status and the body, which is decoded if it is JSON or lines of JSON."""
    page = fetch(server.port, route.format(room=room) + query, **headers)
    responses = description(server)["paths"][route]["get"]["responses"]
    media_type = page.headers.get_content_type()
    schema = responses[str(page.status)]["content"][media_type]["schema"]
    validator = Draft202012Validator(schema | {"components": description(server)["components"]})
    assert page.headers["Cache-Control"] == "no-store"
    assert ("Retry-After" in page.headers) == (page.status in (429, 503))
    if not media_type.endswith("json"):
        return page.status, page.body
    values = [json.loads(line) for line in page.body.splitlines()]
    for value in values:
        validator.validate(value)
    return page.status, values[0] if media_type == "application/json" else values
