"""Coming back with a passkey."""

import contextlib

import pytest

from tests.server.archive.authenticator import Authenticator
from tests.server.archive.playing import refusal
from tests.support.wire import Wire

BAD_PASSKEY = "not_allowed", "bad_passkey"


@pytest.fixture
async def open_page(nodes):
    async with contextlib.AsyncExitStack() as stack:

        async def connect(number, host="localhost"):
            origin = f"http://{host}:{nodes[number].port}"
            wire = await Wire.open(f"ws://{host}:{nodes[number].port}/ws", origin=origin)
            await stack.enter_async_context(wire)
            await wire.hello(name="Ann")
            wire.origin = origin
            return wire

        yield connect


@pytest.fixture
async def phone(open_page):
    page = await open_page(0)
    page.keys = Authenticator()
    await page.ok("add_passkey", credential=await page.keys.create(page), device="Phone")
    return page


async def test_a_passkey_brings_a_player_back_until_it_is_removed(phone, open_page):
    new = await open_page(1)
    credential = await phone.keys.get(new)
    code = (await new.ok("use_passkey", credential=credential))["code"]
    assert refusal(await new.ask("use_passkey", credential=credential)) == BAD_PASSKEY
    assert (await new.hello(token=new.token, link=code))["player"] == phone.player

    (passkey,) = (await new.ok("account"))["passkeys"]
    assert passkey["label"] == "Phone"
    await new.ok("remove_passkey", passkey=passkey["passkey"])
    assert (
        refusal(await new.ask("use_passkey", credential=await phone.keys.get(new))) == BAD_PASSKEY
    )


async def test_anything_but_the_right_signature_is_refused(phone, open_page):
    new, other = await open_page(1), await open_page(1)
    forged = Authenticator()
    forged.id = phone.keys.id
    for credential in (
        await forged.get(new),
        await Authenticator().get(new),
        await phone.keys.get(new, origin="https://elsewhere.example"),
        await phone.keys.get(other),
        *("", "{}", "[]", "[" * 5000, '{"id": 1}', await Authenticator().create(new)),
    ):
        assert refusal(await new.ask("use_passkey", credential=credential)) == BAD_PASSKEY
    for credential in "", "null", await forged.create(new), await phone.keys.get(new):
        assert refusal(await new.ask("add_passkey", credential=credential)) == BAD_PASSKEY


async def test_a_page_at_an_ip_address_is_told_to_use_a_recovery_code(open_page):
    reply = await (await open_page(0, "127.0.0.1")).ask("passkey_options", purpose="add")
    assert refusal(reply) == ("not_allowed", "no_passkeys")
