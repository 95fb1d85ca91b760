"""Write the browser client's `net/protocol.js`, the JSDoc types of what the server sends.

Run `python scripts/browser_types.py` after any change to the protocol. This is not left to a
library because those for JSON Schema write TypeScript, and the client's types are JSDoc.
"""

import json
import re
from pathlib import Path
from typing import Any

from hopstar_protocol.schema import json_schema

Schema = dict[str, Any]

TARGET = Path(__file__).parents[1] / "client_demo/hopstar_client/web/net/protocol.js"

# The schema does not pair requests with replies. `Name` gets `NameOk`, or else `Ok`, but for these.
SHARED_REPLIES = {
    "Match": "JoinOk",
    "Practice": "PuzzleOk",
    "Rematch": "JoinOk",
    "Export": "RecordOk",
    "Import": "RecordOk",
    "ReviewRecord": "ReviewOk",
    "RecoveryCode": "LinkOk",
    "UsePasskey": "LinkOk",
    "ClubLook": "ClubJoinOk",
    "ClubReplaceCard": "ClubCardsOk",
}

PRIMITIVES = {
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
    "null": "null",
}

HEADER = """\
// The messages that the server sends, as types. Nothing here is loaded at run time.
// Generated from the protocol's schema by `python scripts/browser_types.py`. Do not edit.
"""

ALIASES = """\
/**
 * The client's own names for parts of the above.
 * @typedef {Extract<ServerMessage, {seq: number}>} RoomEvent
 * @typedef {Exclude<ServerMessage, RoomEvent | Ok | Error>} Notice
 * @typedef {Omit<Snapshot, "type">} Room
 * @typedef {Snapshot["options"]} Options
 * @typedef {Omit<Error, "type" | "id">} Failure
 * @typedef {{moves: string[], [addedByTheGame: string]: any}} Legal
 */

export {};
"""


def generate(schema: Schema) -> str:
    """The text of the file."""
    definitions = schema["$defs"]
    names = ["ServerMessage"]
    for name in names:
        used = re.findall(r'"#/\$defs/(\w+)"', json.dumps(definitions[name]))
        names.extend(other for other in dict.fromkeys(used) if other not in names)
    typedefs = [typedef(name, definitions[name]) for name in sorted(names)]
    return "\n".join([HEADER, *typedefs, typedef("Replies", replies(definitions)), ALIASES])


def replies(definitions: Schema) -> Schema:
    """The schema of an object that has each request's reply under the request's `type`."""
    properties = {}
    for request in map(type_of, definitions["ClientMessage"]["anyOf"]):
        reply = SHARED_REPLIES.get(request, f"{request}Ok")
        (tag,) = definitions[request]["properties"]["type"]["enum"]
        properties[tag] = {"$ref": reply if reply in definitions else "Ok"}
    return {
        "description": "The reply to each type of request.",
        "properties": properties,
        "required": list(properties),
    }


def typedef(name: str, schema: Schema) -> str:
    lines = schema.get("description", "").splitlines()
    if "properties" in schema:
        lines.append(f"@typedef {{object}} {name}")
        for field, value in schema["properties"].items():
            label = field if field in schema["required"] else f"[{field}]"
            lines.append(f"@property {{{type_of(value)}}} {label}")
    else:
        members = schema.get("anyOf", [schema])
        lines += ["@typedef {(", *(f"  | {type_of(member)}" for member in members), f")}} {name}"]
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.removeprefix("#/$defs/")
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": members, "default": None}:
            # The server leaves out a field that has its default, so this one is never null.
            return " | ".join(type_of(member) for member in members if member != {"type": "null"})
        case {"anyOf": members}:
            return " | ".join(map(type_of, members))
        case {"type": "array", "prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"type": "array", "items": items}:
            item = type_of(items)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"type": "object", "additionalProperties": values}:
            return f"Record<string, {type_of(values)}>"
        case {"type": "object"}:
            # Each game decides what is in it.
            return "any"
        case {"type": str(name)} if name in PRIMITIVES:
            return PRIMITIVES[name]
    raise ValueError(f"No JSDoc type is known for the schema {schema}")


if __name__ == "__main__":
    TARGET.write_text(generate(json_schema()), encoding="utf-8")
