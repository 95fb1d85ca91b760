"""The API's OpenAPI description. Its schemas are generated from the protocol's types."""

from typing import Any

import msgspec

from hopstar_protocol import requests
from hopstar_protocol.errors import Error
from hopstar_protocol.events import Snapshot
from hopstar_protocol.history import Games, GameSummary
from hopstar_server.features import pictures
from hopstar_server.version import VERSION

Json = dict[str, Any]

_REFUSALS = {
    "400": "A parameter is wrong. The message names it.",
    "401": "The token is malformed, or is missing where one is required.",
    "403": "The table is a club's or is locked, and no token of one who is let in was given.",
    "404": "There is no such room. This counts against the address's limit on wrong codes.",
    "429": "A limit is reached. Ask again after `Retry-After` seconds.",
    "503": "The store or the archive does not answer. Ask again, unless `reason` is `no_archive`.",
    "default": "Any other refusal, such as a damaged room.",
}
_TOKEN = {"type": "http", "scheme": "bearer", "description": "The token that `hello` gives."}
_PARAMETERS = {
    "room": "The room's code, in any case.",
    "utc_offset_minutes": "The time zone of the record's date, in minutes ahead of UTC.",
    "status": "Only games with this status.",
    "game": "Only games of this kind, such as `diamond`.",
    "opponent": "Only games with this player, or with `cpu:LEVEL`.",
    "result": "Only games that ended this way for the player.",
}


def description() -> Json:
    (snapshot, summary, error), schemas = msgspec.json.schema_components(
        (Snapshot, GameSummary, Error), ref_template="#/components/schemas/{name}"
    )
    refusals = {
        status: _response(text, "application/json", error) for status, text in _REFUSALS.items()
    }

    def get(name: str, parameters: list[Json], ok: Json) -> Json:
        operation = {"operationId": name, "summary": ok["description"], "parameters": parameters}
        # The empty requirement makes the token optional.
        security: list[Json] = [{}, {"token": []}]
        return {"get": operation | {"security": security, "responses": {"200": ok, **refusals}}}

    room = _parameters(requests.RoomRequest, "room")
    size = f"{pictures.WIDTH} by {pictures.HEIGHT}"
    itself = _response("This description.", "application/json", {"type": "object"})
    lines = "A player's games, newest first, one on each line. The last may be an error."
    games = get(
        "getGames",
        _parameters(Games, "status", "game", "opponent", "result"),
        _response(lines, "application/x-ndjson", {"anyOf": [summary, error]}),
    )
    games["get"]["security"] = [{"token": []}]
    banned = _response("The player is banned.", "application/json", error)
    games["get"]["responses"]["403"] = banned
    del games["get"]["responses"]["404"]
    paths = {
        "/api/games": games,
        "/api/games/{room}": get(
            "getGame",
            room,
            _response("A game, as a spectator sees it.", "application/json", snapshot),
        ),
        "/api/games/{room}.txt": get(
            "getRecord",
            _parameters(requests.Export, "room", "utc_offset_minutes"),
            _response("A game's record.", "text/plain", {"type": "string"}),
        ),
        "/api/games/{room}.png": get(
            "getPicture", room, _response(f"A game's board, {size}.", "image/png", {})
        ),
        "/api/openapi.json": {
            "get": {"operationId": "getDescription", "responses": {"200": itself}}
        },
    }
    about = "Live and archived games, read-only. Times are milliseconds since 1970."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Hopstar", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"token": _TOKEN}},
    }


def _response(text: str, media_type: str, schema: Json) -> Json:
    return {"description": text, "content": {media_type: {"schema": schema}}}


def _parameters(kind: type[requests.Request], *names: str) -> list[Json]:
    """These fields of a request. `room` is in the path, and the others in the query."""
    fields = msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"]
    return [
        {
            "name": name,
            "in": "path" if name == "room" else "query",
            "required": name == "room",
            "description": _PARAMETERS[name],
            # A query has no null: an optional parameter is left out instead.
            "schema": fields[name].get("anyOf", [fields[name]])[0],
        }
        for name in names
    ]
