"""`python -m tests.compatibility.interface` prints the public interface, as in `interface.txt`."""

import ast
import dataclasses
import inspect
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
import typer.main

from hopstar_client import Account, Client, Ratings, Room
from hopstar_engine import new_game
from hopstar_engine.bots import levels
from hopstar_engine.games import GAMES
from hopstar_protocol import errors, messages
from hopstar_server.cli import app
from hopstar_server.limits import Limits

MODULES = (
    "hopstar_engine",
    "hopstar_engine.bots",
    "hopstar_engine.coach",
    "hopstar_engine.puzzles",
    "hopstar_engine.record",
    "hopstar_client",
    "hopstar_protocol",
    "hopstar_server",
)
NOT_PUBLIC = {"from_error", "to_error"}


def signature(function):
    """What a caller can tell apart: the parameters' names, order, kinds and defaults."""
    found = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in found.parameters.values()
        if parameter.name not in ("self", "cls")
    ]
    waits = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    return f"{inspect.Signature(parameters)}{' async' * waits}"


def fields(struct):
    """The order is left out, as only keywords are promised."""
    parameters = inspect.signature(struct).parameters.values()
    named = sorted(str(parameter.replace(annotation=parameter.empty)) for parameter in parameters)
    return "{" + " ".join(named) + "}"


def names_in(module):
    if hasattr(module, "__all__"):
        return module.__all__
    body = ast.parse(inspect.getsource(module)).body
    names = [node.name for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    names += [node.targets[0].id for node in body if isinstance(node, ast.Assign)]
    return [name for name in names if not name.startswith("_")]


def attributes(kind):
    """Those that `__init__` sets."""
    for node in ast.walk(ast.parse(inspect.getsource(kind))):
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and getattr(node.value, "id", None) == "self":
            yield node.attr


def describe_class(name, kind):
    made_by_callers = kind not in (Room, Account, Ratings) and inspect.isfunction(kind.__init__)
    base = f" is {kind.__base__.__name__}" if issubclass(kind, Exception) else ""
    yield f"{name}{signature(kind) if made_by_callers else ''}{base}"
    members = {*vars(kind), *inspect.get_annotations(kind), *attributes(kind)}
    for member in sorted(members - NOT_PUBLIC):
        if not member.startswith("_") or member in ("__aenter__", "__aexit__"):
            value = getattr(kind, member, None)
            yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def describe(name, value):
    if inspect.ismodule(value):
        for member in names_in(value):
            yield from describe(f"{name}.{member}", getattr(value, member))
    elif get_origin(value) is Literal:
        yield f"{name}: {' '.join(get_args(value))}"
    elif isinstance(value, type(msgspec.Struct)):
        yield f"{name} {fields(value)}"
    elif inspect.isclass(value):
        yield from describe_class(name, value)
    else:
        yield name + (signature(value) if inspect.isfunction(value) else "")


def describe_command(name, command):
    yield name
    for position, parameter in enumerate(command.params):
        is_option = parameter.param_type_name == "option"
        words = [name, *parameter.opts] if is_option else [name, f"<{position + 1}>"]
        words += ["required"] * parameter.required + ["repeated"] * parameter.multiple
        words += [f"${parameter.envvar}"] * bool(parameter.envvar)
        yield " ".join(words) + ("" if parameter.default is None else f" = {parameter.default}")
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from describe_command(f"{name} {word}", subcommand)


def interface():
    for module in MODULES:
        yield from describe(module, import_module(module))
    for method in (Room.legal, Client.preview):
        reply = inspect.signature(method).return_annotation
        yield f"hopstar_client.{method.__qualname__} gives {fields(reply)}"
    for request in get_args(messages.AnyRequest):
        yield f"request {request.__struct_config__.tag} {fields(request)}"
    yield f"error {fields(errors.Error)}"
    yield from (f"error {code}" for code in get_args(errors.ErrorCode))
    for game in GAMES:
        options = " ".join(f"{name}={value}" for name, value in new_game(game).options.items())
        yield from (f"game {game}: {options}", f"game {game} levels: {' '.join(levels(game))}")
    yield from describe_command("hopstar", typer.main.get_command(app))
    yield from (f"hopstar serve --limit {limit.name}" for limit in dataclasses.fields(Limits))


def pinned():
    return Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    print(*interface(), sep="\n")
