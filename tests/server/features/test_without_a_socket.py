"""A use case needs only a node and a caller, so a command or a timer can call it too."""

from hopstar_protocol import requests
from hopstar_server.features import play, tables
from hopstar_server.features.caller import Caller
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.limits import Limits
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.node import Node
from hopstar_server.store.sqlite.store import SqliteStore
from tests.support.entries import HOUR


async def test_a_game_is_opened_joined_and_played(tmp_path):
    store = SqliteStore(tmp_path)
    await store.open()
    node = Node(Context(store, None, Limits(), Lifetimes(HOUR, HOUR, HOUR)))
    ann, ben = (Caller(node, Quotas(Limits()), Identity(name, name), "") for name in ("A", "B"))

    code = await tables.create(ann, requests.Create(id="1", game="nim357", seats=("me", "open")))
    assert await tables.join(ben, requests.Join(id="1", room=code)) == (code, 1)
    move = (await play.legal(ann, requests.Legal(id="2", room=code)))["moves"][0]
    await play.move(ann, requests.Move(id="3", room=code, ply=0, move=move))

    assert (await play.legal(ben, requests.Legal(id="2", room=code)))["ply"] == 1
    await node.close()
    await store.close()
