"""Steps for tests that script a simulation."""

from hopstar_protocol import requests


def ask(world, guest, kind, /, **fields):
    asked = guest.ask(kind, **fields)
    world.wait(0.2)
    return asked


def start_game(world, **settings):
    """Ann, who is to move, against Ben on another node."""
    ann, ben, *_ = world.guests
    code = ask(
        world, ann, requests.Create, game="diamond", seats=("me", "open"), **settings
    ).ok.room
    ask(world, ben, requests.Join, room=code)
    return ann, ben, code
