import pytest

from hopstar_client import Refusal
from hopstar_client.addresses import Invitation, invitation_link, read_server, socket_url

CODE = "K7MQ2XW9BD"


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("http://example.org", "ws://example.org/ws"),
        ("HTTPS://example.org/", "wss://example.org/ws"),
        ("wss://example.org:8443/ws", "wss://example.org:8443/ws"),
        (" localhost:8765\n", "ws://localhost:8765/ws"),
        ("http://[::1]:8765", "ws://[::1]:8765/ws"),
        (f"https://example.org/games/r/{CODE}?from=mail#key=k", "wss://example.org/games/ws"),
    ],
)
def test_any_form_of_address_leads_to_the_socket(address, expected):
    assert socket_url(read_server(address)) == expected


@pytest.mark.parametrize(
    "address", ["", "ftp://example.org", "http://", "host:port", "host:99999", "a b", "a..b", "["]
)
def test_a_wrong_address_is_refused_with_an_example(address):
    with pytest.raises(ValueError, match="looks like http://"):
        read_server(address)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" k7mq2-xw9bd ", Invitation(CODE)),
        ("Ｋ７ＭＱ２ＸＷ９ＢＤ", Invitation(CODE)),
        (f"example.org:81/r/{CODE.lower()}/", Invitation(CODE, "http://example.org:81")),
        (f"https://example.org/r/{CODE}#key=abc", Invitation(CODE, "https://example.org", "abc")),
    ],
)
def test_an_invitation_is_a_code_or_a_link(typed, expected):
    assert Invitation.read(typed) == expected


@pytest.mark.parametrize("typed", ["", "K7MQ", "https://example.org/", "http://[/r/K7MQ2XW9BD"])
def test_anything_else_is_an_unknown_room(typed):
    with pytest.raises(Refusal) as refused:
        Invitation.read(typed)
    assert refused.value.code == "unknown_room"


@pytest.mark.parametrize(
    ("server", "share_url", "shared"),
    [
        ("http://localhost:8765", "http://laptop.example:8765/", "http://laptop.example:8765"),
        ("http://localhost:8765", None, "http://localhost:8765"),
        ("https://example.org", "http://container.example:8765", "https://example.org"),
    ],
)
def test_a_link_has_the_address_that_friends_can_reach(server, share_url, shared):
    assert invitation_link(server, share_url, CODE) == f"{shared}/r/{CODE}"
